import {
  type Block,
  boxAround,
  boxHeight,
  boxWidth,
  centreY,
  createBlock,
  type Line,
  lineText,
  mainSpan,
  type Role,
} from "@pagewise/core";
import { map } from "../arrays.ts";

/** A character of plain text is about this many em wide. */
const CHARACTER_WIDTH = 0.5;
const LOWER_CASE = /\p{Ll}/u;
const CAPTION =
  /^(?:fig(?:ure|\.)?|table(?:au)?|tab\.|chart|source|рис\.|таблица|图|表|図|그림|표) ?(?:[\dIVX]+\b|[A-Z][.-]?\d|:)/iu;
const FULL_STOP = /(?<!\b(?:inc|corp|ltd|co|etc|[a-z]))\.["”)]?$/i;

/** Some of a block's lines as a block of their own. */
export function sliceBlock(block: Block, from: number, to: number = block.lines.length): Block {
  if (from === 0 && to === block.lines.length) return block;
  return withLines(block, block.lines.slice(from, to));
}

/** A block like `block` that holds other lines. */
export function withLines(block: Block, lines: Line[]): Block {
  const copy = createBlock(block.start === undefined ? boxAround(lines) : block.bbox, lines, block);
  copy.start = lines[0].start;
  copy.end = lines[lines.length - 1].end;
  return copy;
}

/** A copy of the block in another role. */
export function withRole(block: Block, role: Role, level?: number): Block {
  const copy = createBlock(block.bbox, block.lines, block);
  copy.role = role;
  copy.level = level;
  copy.table = undefined;
  return copy;
}

/** The block cut wherever `kindOf` changes, with the kind of each piece. */
export function splitByKind<Kind>(block: Block, kindOf: (line: Line, at: number) => Kind): [Block, Kind][] {
  const kinds = map(block.lines, kindOf);
  const pieces: [Block, Kind][] = [];
  for (let start = 0, end = 1; start < kinds.length; start = end++) {
    while (end < kinds.length && kinds[end] === kinds[start]) end++;
    pieces.push([sliceBlock(block, start, end), kinds[start]]);
  }
  return pieces;
}

/** The lines' text with single spaces. */
export function flatText(lines: readonly Line[]): string {
  return (lines.length === 1 ? lineText(lines[0]) : map(lines, lineText).join(" "))
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Whether the text ends with a full stop that is not that of an abbreviation. */
export function endsWithStop(text: string): boolean {
  return FULL_STOP.test(text.slice(-8));
}

export function isCaption(text: string): boolean {
  return CAPTION.test(text);
}

export function isCapitals(text: string): boolean {
  return !LOWER_CASE.test(text) && text !== text.toLowerCase();
}

export function lengthOf({ spans }: Line): number {
  let length = -1;
  for (const span of spans) length += span.text.length;
  return length;
}

export function sizeOf(line: Line): number {
  return mainSpan(line).font.size;
}

/** Whether two lines of a PDF stand at one height. */
export function sharesRow(a: Line, b: Line): boolean {
  return Math.abs(centreY(a.bbox) - centreY(b.bbox)) < Math.max(boxHeight(a.bbox), boxHeight(b.bbox)) / 2;
}

/** Where a line starts: in points on paper, and by its leading spaces in text. `emOf` gives the unit. */
export function leftOf(line: Line): number {
  return line.start === undefined ? line.bbox[0] : Math.max(0, line.spans[0].text.search(/[^ ]/));
}

export function widthOf(line: Line): number {
  return line.start === undefined ? boxWidth(line.bbox) : lengthOf(line) - leftOf(line);
}

export function rightOf(line: Line): number {
  return line.start === undefined ? line.bbox[2] : lengthOf(line);
}

export function emOf(line: Line): number {
  return line.start === undefined ? sizeOf(line) : 1 / CHARACTER_WIDTH;
}

export function rightEdge(lines: readonly Line[]): number {
  return lines.reduce((edge, line) => Math.max(edge, rightOf(line)), Number.NEGATIVE_INFINITY);
}

/** The last few characters of a line, less spaces and note marks. */
export function endingOf({ spans }: Line): string {
  return (
    spans
      .findLast((span) => !span.superscript && span.text.trim() !== "")
      ?.text.trimEnd()
      .slice(-4) ?? ""
  );
}
