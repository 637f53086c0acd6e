import type { GlyphBuffer } from "@pagewise/core";
import { last } from "../arrays.ts";
import type { GlyphLine, LineOptions } from "./glyph-lines.ts";
import { isSpace } from "./units.ts";

export interface RejoinOptions extends LineOptions {
  /** The widest gap, in em, after a list marker or between the words of a justified line. */
  stretchedGap: number;
}

/** Edges within this many em of each other are the same margin. */
const SAME_MARGIN = 0.15;
const LONGEST_MARKER = 8;
/** A note's mark is at most this share of its line's size, and this many em off its baseline. */
const SCRIPT_SIZE = 0.8;
const SCRIPT_RISE = 0.6;
/** It stands within this many em of the line. */
const SCRIPT_GAP = 0.15;
/** In glyphs. Searching a longer line for room, once for each mark, would be slow. */
const LONGEST_LINE = 500;
const MARKER =
  /^(?:[•◦▪■□●○◆◇‣⁃∙·➢➤►▶✓✔❖*\uf000-\uf0ff]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\]|\d{1,2}(?:\.\d{1,2})+\.?)$/i;

/** Mends lines that a gap or a step back cut in pieces, though a reader sees them whole. */
export function rejoinLines(lines: readonly GlyphLine[], glyphs: GlyphBuffer, options: RejoinOptions): GlyphLine[] {
  const whole: GlyphLine[] = [];
  for (let first = 0; first < lines.length; ) {
    if (first > 0 && isStrayScript(lines[first], last(whole), glyphs)) {
      absorb(last(whole), lines[first++]);
      last(whole).shuffled = true;
      continue;
    }
    let end = first + 1;
    while (end < lines.length && sharesBaseline(lines[end - 1], lines[end], options)) end++;
    if (end === first + 1) whole.push(lines[first]);
    else rejoinRow(whole, lines.slice(first, end), lines.at(end), glyphs, options);
    first = end;
  }
  return whole;
}

/** Adds the pieces of one baseline to `whole`. */
function rejoinRow(
  whole: GlyphLine[],
  row: GlyphLine[],
  below: GlyphLine | undefined,
  glyphs: GlyphBuffer,
  options: RejoinOptions,
): void {
  const justified = isJustified(row, whole.at(-1), below, options);
  const rightToLeft = row.some((piece) => piece.rightToLeft);
  let open = row[0];
  whole.push(open);
  for (let i = 1; i < row.length; i++) {
    const piece = row[i];
    const isTouching = touches(open, piece, options);
    if (justified || (rightToLeft ? isTouching : isMarkerOf(open, piece, glyphs, options))) absorb(open, piece);
    else {
      open = piece;
      whole.push(open);
    }
  }
}

function sharesBaseline(a: GlyphLine, b: GlyphLine, options: LineOptions): boolean {
  const parallel = a.directionX === b.directionX && a.directionY === b.directionY;
  return parallel && Math.abs(a.baseline - b.baseline) < options.baselineShift * Math.min(a.size, b.size);
}

/** Right-to-left text is often painted run by run, or letter by letter, against the writing direction. */
function touches(a: GlyphLine, b: GlyphLine, options: LineOptions): boolean {
  return Math.max(a.low - b.high, b.low - a.high) < options.lineGap * Math.max(a.size, b.size);
}

function isNear(before: GlyphLine, after: GlyphLine, options: RejoinOptions): boolean {
  return after.low > before.high && after.low - before.high < options.stretchedGap * after.size;
}

/** Whether the pieces are evenly spread between the margins of an unbroken line above or below. */
function isJustified(
  row: GlyphLine[],
  above: GlyphLine | undefined,
  below: GlyphLine | undefined,
  options: RejoinOptions,
): boolean {
  const { low, size, baseline } = row[0];
  const { high } = row[row.length - 1];
  const slack = SAME_MARGIN * size;
  const setsMargins = (line: GlyphLine | undefined): boolean =>
    line !== undefined &&
    Math.max(Math.abs(line.low - low), Math.abs(line.baseline - baseline)) < options.stretchedGap * size &&
    Math.max(Math.abs(line.high - high), Math.abs(line.size - size)) < slack;
  if (!setsMargins(above) && !setsMargins(below)) return false;
  return row.every((piece, i) => i === 0 || isNear(row[i - 1], piece, options));
}

function isMarkerOf(marker: GlyphLine, item: GlyphLine, glyphs: GlyphBuffer, options: RejoinOptions): boolean {
  if (marker.end - marker.start > LONGEST_MARKER || !isNear(marker, item, options)) return false;
  // Before a figure, a number is a table's cell.
  if (glyphs.unit[item.start] < 0x41) return false;
  let text = "";
  for (let at = marker.start; at < marker.end; at++) {
    if (!isSpace(glyphs.unit[at])) text += String.fromCharCode(glyphs.unit[at]);
  }
  return MARKER.test(text);
}

/** Some word processors leave room for a line's superscripts, and paint them after it. */
function isStrayScript(piece: GlyphLine, line: GlyphLine, glyphs: GlyphBuffer): boolean {
  if (piece.size > SCRIPT_SIZE * line.size || piece.directionX !== line.directionX) return false;
  // Only a raised mark may lead a line.
  if (piece.low < line.low && piece.baseline > line.baseline) return false;
  const rise = Math.abs(piece.baseline - line.baseline) / line.size;
  const gap = Math.max(piece.low - line.high, line.low - piece.high) / line.size;
  return rise < SCRIPT_RISE && rise > SCRIPT_GAP && gap < SCRIPT_GAP && hasRoomFor(piece, line, glyphs);
}

function hasRoomFor(piece: GlyphLine, line: GlyphLine, { unit, x, y, advance }: GlyphBuffer): boolean {
  if (piece.end - piece.start > LONGEST_MARKER || line.end - line.start > LONGEST_LINE) return false;
  for (let at = line.start; at < line.end; at++) {
    const middle = x[at] * line.directionX + y[at] * line.directionY + advance[at] / 2;
    if (middle > piece.low && middle < piece.high && !isSpace(unit[at])) return false;
  }
  return true;
}

function absorb(line: GlyphLine, piece: GlyphLine): void {
  line.end = piece.end;
  line.low = Math.min(line.low, piece.low);
  line.high = Math.max(line.high, piece.high);
  line.rightToLeft ||= piece.rightToLeft;
  line.uniform = false;
}
