import {
  type Heading,
  Hint,
  type LineIndex,
  PagewiseError,
  type Plugin,
  type SectionEvidence,
  withDefaults,
} from "@pagewise/core";
import { HeadingLocator } from "../contents/locate.ts";
import { isContinuation, isTitleCase, parseTitle, tidy } from "../titles.ts";
import { chooseItems } from "./choose-items.ts";
import { type Forms, SEC_FORMS } from "./forms.ts";
import { findItemLines } from "./item-lines.ts";
import { type Reading, readAgainstForm } from "./match-form.ts";

const CONFIDENCE = { knownTitle: 0.99, otherTitle: 0.9, fromContents: 0.8, frame: 0.95 };
const MAX_FRAME_LENGTH = 80;
/** A line longer than this is a paragraph, which a Part's repeated heading does not reach across. */
const MAX_DIVIDER_LINE = 120;
const MAX_DIVIDER_LINES = 30;
const SIGNATURES = /^signatures?(?: page)?\W*$/i;
/** What follows the signatures without being part of them. */
const AFTER_SIGNATURES =
  /^(?:exhibits? index|index (?:to|of) .*(?:exhibits|statements.*)|report of independent .*|certifications?)\W*$/i;

export interface FormItemsOptions {
  /** More forms, or other Items for a built-in one. */
  forms: Forms;
}

/** Finds the Parts and Items of a form such as a 10-K. */
export function formItems(options?: Partial<FormItemsOptions>): Plugin {
  const { forms } = withDefaults<FormItemsOptions>("form-items", { forms: {} }, options);
  checkForms(forms);
  return { name: "form-items", sectionFinder: (evidence) => findFormItems(evidence, { ...SEC_FORMS, ...forms }) };
}

function checkForms(forms: Forms): void {
  const isItem = (item: unknown): boolean =>
    Array.isArray(item) && item.length > 2 && item.every((field) => typeof field === "string") && /^\d/.test(item[1]);
  for (const [name, items] of Object.entries(forms ?? {})) {
    if (Array.isArray(items) && items.every(isItem)) continue;
    throw new PagewiseError("usage", `form "${name}" of form-items must be a list such as [["I", "1A", "Its title"]]`);
  }
}

export function findFormItems(evidence: SectionEvidence, forms: Forms = SEC_FORMS): Heading[] {
  const { index } = evidence;
  const lines = findItemLines(index);
  if (lines.length === 0) return [];
  const { headings, listed } = chooseItems(readAgainstForm(lines, forms, evidence));
  const found = new Set(headings.map(({ position }) => position));
  const missing = listed.filter(({ position, item }) => item.refers && !found.has(position) && found.add(position));
  // A report with headings of its own and an index to the Items is for the printed contents to divide.
  if (headings.length === 0 || missing.length > headings.length) return [];

  const items = [
    ...headings.map((reading) => ({ reading, heading: headingOf(reading) })),
    ...locateMissing(missing, headings, evidence),
  ].sort((a, b) => a.heading.line - b.heading.line);
  const listedLines = new Set(listed.map(({ item }) => item.line));
  const parts = items.flatMap(({ reading, heading }, at) => {
    const before = items[at - 1];
    if (reading.part === (before?.reading.part ?? "")) return [];
    const floor = before?.heading.line ?? listed.findLast(({ item }) => item.line < heading.line)?.item.line ?? -1;
    return partHeading(index, reading.part, floor, heading.line, before === undefined) ?? [];
  });
  const closing = closingHeadings(index, items[items.length - 1].heading.line, listedLines);
  return [...parts, ...items.map(({ heading }) => heading), ...closing].sort((a, b) => a.line - b.line);
}

function headingOf({ item, part, number, titles }: Reading): Heading {
  const names = [number, ...item.numbers.slice(1)].map((each) => `Item ${each.toUpperCase()}`);
  return {
    title: item.title,
    line: item.line,
    rank: 2,
    aliases: [...(part ? names.map((name) => `Part ${part} ${name}`) : names), ...titles],
    confidence: titles.length > 0 ? CONFIDENCE.knownTitle : CONFIDENCE.otherTitle,
  };
}

/** Items that the contents list, but whose headings leave out the word "Item". */
function locateMissing(
  missing: readonly Reading[],
  headings: readonly Reading[],
  evidence: SectionEvidence,
): { reading: Reading; heading: Heading }[] {
  if (missing.length === 0) return [];
  const locator = new HeadingLocator(evidence);
  return missing.flatMap((reading) => {
    const { title, page, line } = reading.item;
    const after = headings.findLast(({ position }) => position < reading.position)?.item.line ?? line;
    const before = headings.find(({ position }) => position > reading.position)?.item.line ?? evidence.index.count;
    const place = locator.locate(
      { titles: [title], page: page?.first, target: evidence.index.linkTarget(line) },
      after,
    );
    if (!place || place.line <= after + 1 || place.line >= before) return [];
    return { reading, heading: { ...headingOf(reading), line: place.line, confidence: CONFIDENCE.fromContents } };
  });
}

/** The line that opens a Part, between two lines. A divider page may say it before the Item's own page does. */
function partHeading(
  index: LineIndex,
  part: string,
  floor: number,
  item: number,
  isFirst: boolean,
): Heading | undefined {
  const wanted = parseTitle(`Part ${part}`).numbering?.number;
  let found: number | undefined;
  for (let line = item - 1; line > floor && line >= (found ?? item) - MAX_DIVIDER_LINES; line--) {
    if (found !== undefined && (isFirst || index.length[line] > MAX_DIVIDER_LINE)) break;
    if (index.length[line] > MAX_FRAME_LENGTH) continue;
    const text = index.text(line);
    const { numbering, name } = parseTitle(text);
    if (found !== undefined && /\p{Ll}{3}.*\.$|^(?:none|not applicable)\W*$/iu.test(text) && !numbering) break;
    if (numbering?.kind !== "part" || numbering.number !== wanted || isContinuation(text)) continue;
    if (name === "" || (isTitleCase(name) && !/^,|\bitem\b/i.test(name))) found = line;
  }
  return found === undefined ? undefined : frameHeading(index, found);
}

/** The signatures, and the indexes and reports after them. */
function closingHeadings(index: LineIndex, lastItem: number, listed: ReadonlySet<number>): Heading[] {
  const headings: Heading[] = [];
  for (let line = lastItem + 1; line < index.count && headings.length < 2; line++) {
    if (index.length[line] > MAX_FRAME_LENGTH || listed.has(line - 1)) continue;
    if (index.hints[line] & Hint.link && index.linkTarget(line) > line) continue;
    const pattern = headings.length === 0 ? SIGNATURES : AFTER_SIGNATURES;
    const text = index.text(line);
    if (/^[A-Z]/.test(text) && pattern.test(text)) headings.push(frameHeading(index, line));
  }
  return headings;
}

function frameHeading(index: LineIndex, line: number): Heading {
  return { title: tidy(index.text(line)), line, rank: 1, aliases: [], confidence: CONFIDENCE.frame };
}
