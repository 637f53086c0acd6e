import { type GlyphBuffer, settleShape } from "@pagewise/core";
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
  /** Some of its glyphs are painted out of turn. */
  shuffled: boolean;
  /** All its glyphs have one style and stand exactly on the baseline. */
  uniform: boolean;
}

settleShape<GlyphLine>({
  start: 0,
  end: 0,
  directionX: 0.5,
  directionY: 0.5,
  baseline: 0.5,
  size: 0.5,
  low: 0.5,
  high: 0.5,
  rightToLeft: false,
  shuffled: false,
  uniform: false,
});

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

function readLine(glyphs: GlyphBuffer, start: number, { lineGap, backStep, baselineShift }: LineOptions): GlyphLine {
  const { unit, x, y, advance, style, styles, joined, count } = glyphs;
  const firstStyle = style[start];
  let current = firstStyle;
  const { directionX, directionY, font } = styles[current];
  let size = font.size;
  let lineSize = size;
  let baseline = y[start] * directionX - x[start] * directionY;
  let lastAcross = baseline;
  let low = x[start] * directionX + y[start] * directionY;
  let high = low;
  let pen = low;
  let rightToLeft = false;
  let uniform = true;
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
      if (along - pen > lineGap * em || Math.min(pen, high) - along > backStep * em) break;
      if (Math.min(Math.abs(across - lastAcross), Math.abs(across - baseline)) > baselineShift * em) break;
    }
    pen = along + advance[end];
    const code = unit[end];
    if (isSpace(code)) continue;
    if (current !== firstStyle || across !== baseline) uniform = false;
    lastAcross = across;
    if (along < low) low = along;
    if (pen > high) high = pen;
    if (size > lineSize) {
      lineSize = size;
      baseline = across;
    }
    if (isRightToLeft(code)) rightToLeft = true;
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
    shuffled: false,
    uniform,
  };
}
