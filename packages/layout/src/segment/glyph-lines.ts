import type { GlyphBuffer } from "@pagewise/core";
import { isRightToLeft, isSpace } from "./units.ts";

/**
 * Glyphs that follow each other on one baseline. Places are in the line's own frame: along its
 * direction, and across it, growing toward the next line. Rotated text thus needs no special case.
 */
export interface GlyphLine {
  /** The first glyph, which is no space, and the one after the last. */
  start: number;
  end: number;
  directionX: number;
  directionY: number;
  baseline: number;
  /** The font size on that baseline. */
  size: number;
  /** The extent along the direction, without outer spaces. */
  low: number;
  high: number;
  rightToLeft: boolean;
}

export interface LineOptions {
  /** A gap wider than this, in em, ends the line: it parts columns or table cells. */
  lineGap: number;
  /** A step back longer than this, in em, ends the line. */
  backStep: number;
  /** A step off the baseline larger than this, in em, ends the line. */
  baselineShift: number;
}

/** The cosine of the largest bend within a line. */
const SAME_DIRECTION = 0.995;
/** A neighbour lends its larger em only up to this ratio, which reaches a script but not a drop capital. */
const LARGEST_SIZE_RATIO = 1.6;

/** Cuts the glyphs, in the file's order, into lines. Lines of nothing but spaces are left out. */
export function findLines(glyphs: GlyphBuffer, options: LineOptions): GlyphLine[] {
  const lines: GlyphLine[] = [];
  let at = 0;
  while (at < glyphs.count) {
    if (isSpace(glyphs.unit[at])) at++;
    else {
      const line = readLine(glyphs, at, options);
      lines.push(line);
      at = line.end;
    }
  }
  return lines;
}

function readLine(glyphs: GlyphBuffer, start: number, options: LineOptions): GlyphLine {
  const { unit, x, y, advance, style, styles, joined, count } = glyphs;
  let current = style[start];
  const { directionX, directionY, font } = styles[current];
  let size = font.size;
  let lineSize = size;
  let baseline = y[start] * directionX - x[start] * directionY;
  let lastAcross = baseline;
  let low = x[start] * directionX + y[start] * directionY;
  let high = low;
  let pen = low;
  let rightToLeft = false;
  let end = start;
  for (; end < count; end++) {
    let em = size;
    if (style[end] !== current) {
      current = style[end];
      const next = styles[current];
      if (next.directionX * directionX + next.directionY * directionY < SAME_DIRECTION) break;
      em = Math.min(Math.max(size, next.font.size), LARGEST_SIZE_RATIO * Math.min(size, next.font.size));
      size = next.font.size;
    }
    const along = x[end] * directionX + y[end] * directionY;
    const across = y[end] * directionX - x[end] * directionY;
    if (joined[end] === 0) {
      if (along - pen > options.lineGap * em) break;
      if (pen - along > options.backStep * em && high - along > options.backStep * em) break;
      const reach = options.baselineShift * em;
      if (Math.abs(across - lastAcross) > reach && Math.abs(across - baseline) > reach) break;
    }
    pen = along + advance[end];
    if (isSpace(unit[end])) continue;
    lastAcross = across;
    if (along < low) low = along;
    if (pen > high) high = pen;
    if (size > lineSize) {
      lineSize = size;
      baseline = across;
    }
    if (isRightToLeft(unit[end])) rightToLeft = true;
  }
  return {
    start,
    end: Math.max(end, start + 1),
    directionX,
    directionY,
    baseline,
    size: lineSize,
    low,
    high,
    rightToLeft,
  };
}
