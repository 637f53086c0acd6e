import { type Candidate, type Gap, Hint, type LineIndex } from "@pagewise/core";
import { distance } from "fastest-levenshtein";
import { MAX_MARKER_LINE } from "./finders/candidate.ts";
import { parseLabel } from "./labels.ts";
import { rulerOf } from "./ruler.ts";
import { isSamePlace } from "./solver/scores.ts";

/** Running titles that change with the section give many templates; the commonest few are enough. */
const TEMPLATES_TRIED = 4;
const TEMPLATE_WEIGHT = 0.8;
const FUZZY_WEIGHT = 0.6;
const MISPRINT_WEIGHT = 0.5;
/** The share of a marker's characters that may be wrong. */
const MAX_ERROR_SHARE = 0.2;
/** Letters that OCR reads in place of digits. */
const LOOKALIKES: Readonly<Record<string, string>> = { l: "1", I: "1", O: "0", o: "0", S: "5", B: "8" };

interface Expected {
  template: string;
  before: string;
  after: string;
}

function expectations({ templates }: Gap): Expected[] {
  return templates.slice(0, TEMPLATES_TRIED).map((template) => {
    const at = template.lastIndexOf("#");
    return { template, before: template.slice(0, at), after: template.slice(at + 1) };
  });
}

function squeeze(text: string): string {
  return text.replace(/\s/g, "");
}

/** The gap's lines that can hold a marker, with their text; those nearest to where the page should end first. */
function* linesOf(gap: Gap, index: LineIndex): Generator<[line: number, text: string]> {
  const { characters } = rulerOf(index);
  const middle = (characters[gap.fromLine] + characters[gap.toLine]) / 2;
  const lines: number[] = [];
  for (let line = gap.fromLine; line < gap.toLine; line++) {
    if (index.sheets && !isSamePlace(index.sheets, gap.next, { line })) continue;
    if (gap.next.position === "inline" || index.length[line] <= MAX_MARKER_LINE) lines.push(line);
  }
  lines.sort((a, b) => Math.abs(characters[a] - middle) - Math.abs(characters[b] - middle));
  for (const line of lines) yield [line, index.text(line)];
}

/** The missing label in one of the chain's templates, however it is spaced. */
export function fillByTemplate(gap: Gap, index: LineIndex): Candidate | undefined {
  const { label } = gap;
  const { position } = gap.next;
  const expected = expectations(gap);
  for (const [line, text] of linesOf(gap, index)) {
    const squeezed = squeeze(text);
    for (const { template, before, after } of expected) {
      // A bare number in a table is a figure.
      if (template === "#" && index.hints[line] & Hint.table) continue;
      const marker = squeeze(before + label.text + after);
      const at = squeezed.indexOf(marker);
      if (at < 0 || (squeezed !== marker && (position !== "inline" || template === "#"))) continue;
      const column = columnOf(text, at + squeeze(before).length);
      return { label, line, column, template, weight: TEMPLATE_WEIGHT, position, foundBy: "template-search" };
    }
  }
  return undefined;
}

/** The column of the character that follows `count` others that are not spaces. */
function columnOf(text: string, count: number): number {
  let column = 0;
  for (let seen = 0; column < text.length; column++) if (/\S/.test(text[column]) && seen++ === count) break;
  return column;
}

/** A marker with a few wrong characters, as from OCR or a slip in transcribing. */
export function fillByEditDistance(gap: Gap, index: LineIndex): Candidate | undefined {
  const { label } = gap;
  const { position } = gap.next;
  const expected = expectations(gap);
  const digits = String(label.value);
  for (const [line, text] of linesOf(gap, index)) {
    if (position === "inline") {
      const misprint = findMisprint(gap, line, text, expected);
      if (misprint) return misprint;
      continue;
    }
    const read = label.numerals === "arabic" ? asDigits(text) : text;
    // The number itself must be there: all the other pages' markers are within one edit as well.
    const column = read.search(new RegExp(`(?<!\\d)${label.numerals === "arabic" ? digits : label.text}(?!\\d)`));
    if (column < 0 || !/\d|^[ivxlc]/i.test(text.slice(column, column + digits.length))) continue;
    for (const { template, before, after } of expected) {
      if (template === "#" && read === text) continue;
      const marker = squeeze(asDigits(before + label.text + after));
      if (distance(squeeze(asDigits(text)), marker) > marker.length * MAX_ERROR_SHARE) continue;
      return { label, line, column, template, weight: FUZZY_WEIGHT, position, foundBy: "fuzzy-search" };
    }
  }
  return undefined;
}

function asDigits(text: string): string {
  return text.replace(/[lIOoSB]/g, (letter) => LOOKALIKES[letter]);
}

/** An inline marker whose label is one edit off. It keeps the label that is printed. */
function findMisprint(gap: Gap, line: number, text: string, expected: readonly Expected[]): Candidate | undefined {
  for (const { template, before, after } of expected) {
    // Square brackets alone also mark notes.
    if (before === "" || after === "" || before === "[") continue;
    const at = text.indexOf(before);
    const column = at + before.length;
    const label = at < 0 ? undefined : parseLabel(text.slice(column, Math.max(column, text.indexOf(after, column))));
    if (!label || distance(label.text, gap.label.text) > 1) continue;
    return { label, line, column, template, weight: MISPRINT_WEIGHT, position: "inline", foundBy: "fuzzy-search" };
  }
  return undefined;
}
