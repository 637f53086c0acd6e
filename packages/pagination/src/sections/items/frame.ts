import { firstWhere, type Heading, Hint, type LineIndex } from "@pagewise/core";
import { splitPageReference } from "../contents/page-reference.ts";
import { isContinuation, isTitleCase, keyOf, parseTitle, tidy } from "../titles.ts";

const CONFIDENCE = 0.95;
const MAX_LENGTH = 90;
/** A Part that the form does not expect must stand this close above an Item. */
const ADJACENT = 2;
const PART_IN_SOURCE = /\b(?:P(?:ART|art)\b|PA?R?<)/;
const SIGNATURES_LENGTH = { least: 9, most: 24 };
const SIGNATURES = /^signatures?(?:page)?$/;
/** The signatures' first words, which serve where they have no heading. */
const ATTESTATION = /Pursuant to the requirements? of (?:Section 1[23]|the Securities (?:and )?Exchange Act of 1934)/;
/** What follows the signatures without being part of them. */
const ATTACHMENT = /^(?:exhibits?index$|index(?:to|of).*(?:exhibits|statements)|reportofindependent|certifications?$)/;

interface PlacedItem {
  line: number;
  part: string;
}

/** The lines that open the Parts, between the contents' last line and the signatures. */
export function partHeadings(index: LineIndex, items: readonly PlacedItem[], floor: number, end: number): Heading[] {
  if (items[0].part === "") return items.flatMap(({ line }) => groupHeading(index, line - 1) ?? []);
  const found = new Map<number, number>();
  let current = 0;
  for (const line of index.search(PART_IN_SOURCE)) {
    const at = firstWhere(items.length, (item) => items[item].line >= line);
    const [before, after] = [items[at - 1], items[at]] as (PlacedItem | undefined)[];
    const standsApart = index.hints[line] & (Hint.blockStart | Hint.bold) || after?.line === line + 1;
    const number = standsApart && line > floor && line < end ? partNumberAt(index, line) : Number.NaN;
    if (Number.isNaN(number) || after?.line === line) continue;
    // Before the first Item the cover may name a Part, so the last line wins; later, running heads repeat the first.
    if (!before) {
      if (number === numberOf(items[0].part)) found.set(number, line);
      continue;
    }
    const isExpected = number > numberOf(before.part) && (!after || number <= numberOf(after.part));
    const isAdjacent = after !== undefined && after.line - line <= ADJACENT && number > numberOf(items[0].part);
    if (number <= current || !(isExpected || isAdjacent)) continue;
    found.set(number, line);
    current = number;
  }
  return [...found].map(([number, line]) => {
    // A Part that has no heading still ends the one before it.
    const next = items.find(({ part }) => numberOf(part) > number);
    return { ...headingAt(index, line), limit: next && !found.has(numberOf(next.part)) ? next.line : undefined };
  });
}

function numberOf(part: string): number {
  return Number(parseTitle(`Part ${part}`).numbering?.number);
}

/** NaN unless the line is a Part's heading. */
function partNumberAt(index: LineIndex, line: number): number {
  if (index.length[line] > MAX_LENGTH) return Number.NaN;
  const text = index.text(line);
  const { numbering, name } = parseTitle(text);
  const isHeading = name === "" || (isTitleCase(name) && !/^,|\bitem\b/i.test(name) && !isContinuation(text));
  const isRow = splitPageReference(text)?.isSetApart && name !== "";
  return numbering?.kind === "part" && isHeading && !isRow ? Number(numbering.number) : Number.NaN;
}

/** A form without Parts may group its Items, as in `Section 5 - Corporate Governance`. */
function groupHeading(index: LineIndex, line: number): Heading | undefined {
  const isGroup = line >= 0 && index.length[line] <= MAX_LENGTH && /^S(?:ection|ECTION)\s+\d\b/.test(index.text(line));
  return isGroup ? headingAt(index, line) : undefined;
}

/** The signatures, and the first index or report after them. */
export function closingHeadings(index: LineIndex, lastItem: number): Heading[] {
  const titled = (after: number, pattern: RegExp, { least = 0, most = MAX_LENGTH } = {}): number | undefined => {
    for (let line = after + 1; line < index.count; line++) {
      if (index.length[line] < least || index.length[line] > most) continue;
      if (pattern.test(keyOf(index.text(line))) && index.linkTarget(line) <= line && !/^\p{Ll}/u.test(index.text(line)))
        return line;
    }
    return undefined;
  };
  const heading = titled(lastItem, SIGNATURES, SIGNATURES_LENGTH);
  // Without a heading, the first "Signature" is that of a column below these words.
  const start =
    heading !== undefined && !(index.hints[heading] & Hint.table) ? heading : attestation(index, lastItem, heading);
  if (start === undefined) return [];
  const signatures = headingAt(index, start);
  if (start !== heading) signatures.title = "Signatures";
  const attachment = titled(start, ATTACHMENT);
  return attachment === undefined ? [signatures] : [signatures, headingAt(index, attachment)];
}

function attestation(index: LineIndex, after: number, latest: number | undefined): number | undefined {
  return index.search(ATTESTATION).find((line) => line > after && line < (latest ?? index.count)) ?? latest;
}

function headingAt(index: LineIndex, line: number): Heading {
  return { title: tidy(index.text(line)), line, rank: 1, aliases: [], confidence: CONFIDENCE };
}
