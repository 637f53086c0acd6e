import { type Font, type Line, lineText, mainSpan } from "@pagewise/core";
import { emOf, flatText, isCapitals, leftOf, lengthOf, rightEdge, rightOf, sharesRow, sizeOf } from "../blocks.ts";
import { depthOf } from "./numbering.ts";

export const MOST_LINES = 5;
const LONGEST = 220;
/** A line with fewer characters is not running text. */
export const SHORTEST_TEXT = 45;
/** A heading that shares a block with its text ends at least this many em before the margin. */
const SHORT_LINE = 3;
/** Pieces of a row that are further apart than this many em are cells, not words. */
const WIDEST_SPACE = 3;
const LONGEST_NUMBER = 12;
/** As a share of the size of a title. */
const SMALL_PRINT = 0.8;

const HAS_LETTER = /\p{L}/u;
export const UNDERLINE: RegExp = /^\s*[-=_]{3}[-=_\s]*$/;
const LOWER_CASE_WORD = /(?:^| )\p{Ll}{5}/u;
const MAY_BE_NUMBERED = /^\s*(?:\d|[A-Z]\.|item)/i;
export const HEADING_TAG: RegExp = /^(?:H([1-6])?|Title)$/;

/** Where the lines that are set like line `from` end, if they are few and the text after them starts anew. */
export function leadEnd(lines: readonly Line[], from: number): number | undefined {
  let length = lengthOf(lines[from]);
  let to = from + 1;
  for (; to < lines.length && length <= LONGEST && to - from <= MOST_LINES; to++) {
    if (UNDERLINE.test(lines[to].spans[0].text)) return to + 1;
    const before = lines[to - 1];
    if (sharesRow(before, lines[to]) ? isAside(before, lines[to]) : startsAnew(before, lines[to], lines[from])) break;
    length += lengthOf(lines[to]) - (lines[to].start === undefined ? 0 : leftOf(lines[to]));
  }
  if (length > LONGEST || to - from > MOST_LINES) return undefined;
  const last = lines[to - 1];
  if (to === lines.length || last.start !== undefined || HEADING_TAG.test(last.tag?.type ?? "")) return to;
  const isShort = rightEdge(lines.slice(from, to + MOST_LINES)) - rightOf(last) > SHORT_LINE * emOf(last);
  if (isShort || opensSubsection(lines[from], lines[to])) return to;
  return isInOtherFont(lines[to], mainSpan(last).font) && isNumberedTitle(flatText([lines[from]])) ? to : undefined;
}

function isNumberedTitle(text: string): boolean {
  return depthOf(text) > 0 && hasTitleCase(text);
}

export function hasTitleCase(text: string): boolean {
  return !LOWER_CASE_WORD.test(text);
}

/** Small print that stands off to the side of a title, such as a date. */
function isAside(title: Line, line: Line): boolean {
  return sizeOf(line) < SMALL_PRINT * sizeOf(title) && leftOf(line) - rightOf(title) > WIDEST_SPACE * emOf(title);
}

function startsAnew(before: Line, line: Line, first: Line): boolean {
  if (before.tag && line.tag && before.tag.element !== line.tag.element) {
    if (HEADING_TAG.test(before.tag.type) && before.tag.type !== line.tag.type) return true;
  }
  if (isAll(before, "bold") !== isAll(line, "bold") || isAll(before, "italic") !== isAll(line, "italic")) return true;
  const isOverText = before === first && lengthOf(line) > Math.max(SHORTEST_TEXT, 1.3 * lengthOf(before));
  if (isOverText && isCapitals(flatText([before])) && !isCapitals(flatText([line]))) return true;
  if (before.spans.length === 1 && lengthOf(before) < SHORTEST_TEXT && isInOtherFont(line, before.spans[0].font))
    return true;
  return Math.abs(sizeOf(before) - sizeOf(line)) > sizeOf(line) / 8 || opensSubsection(first, line);
}

function isInOtherFont({ spans }: Line, { name }: Font): boolean {
  return spans.every(({ font }) => font.name !== name);
}

/** "2.1 Data" straight after "2 Methods". */
export function opensSubsection(first: Line, line: Line): boolean {
  if (!MAY_BE_NUMBERED.test(line.spans[0].text)) return false;
  const outer = depthOf(flatText([first]));
  return outer !== 0 && depthOf(flatText([line])) === outer + 1 && outer + 1 !== 0;
}

/** Whether all words have the trait. Note marks, symbols and names in fixed pitch need not. */
export function isAll(line: Line, trait: "bold" | "italic"): boolean {
  if (!line.spans[0].font[trait] && !mainSpan(line).font[trait]) return false;
  return line.spans.every(
    ({ font, text, superscript }) =>
      font[trait] || superscript || font.monospace || text.length <= 2 || !HAS_LETTER.test(text),
  );
}

/** Whether a row has columns, as in a table of contents. A number may stand apart from its title. */
export function hasCells(lines: readonly Line[]): boolean {
  return lines.some((line, i) => {
    if (line.start !== undefined) return /^.{12,}\S(?: {4,}|\t)\S/.test(lineText(line).trimStart());
    const before = lines[i - 1];
    if (i === 0 || !sharesRow(before, line) || (i === 1 && isNumberOf(before, line))) return false;
    return Math.max(leftOf(line) - rightOf(before), leftOf(before) - rightOf(line)) > WIDEST_SPACE * emOf(line);
  });
}

function isNumberOf(before: Line, title: Line): boolean {
  return lengthOf(before) <= LONGEST_NUMBER && /\d|\.$/.test(flatText([before])) && HAS_LETTER.test(lineText(title));
}
