import type { GlyphBuffer, GlyphStyle } from "@pagewise/core";
import type { Characters } from "./characters.ts";
import { hundredths } from "./frame.ts";
import { sizeAt, stepAcross, stepAlong } from "./glyph-edits.ts";
import type { GlyphLine } from "./glyph-lines.ts";
import { HYPHEN, isSpace, isUnspaced, SOFT_HYPHEN, SPACE } from "./units.ts";

export interface WordOptions {
  /** A gap wider than this, in em, is a space. Fonts with a narrow space get down to two thirds of it. */
  wordGap: number;
  /** The same between two Chinese or Japanese characters. */
  ideographGap: number;
}

/** Typesetters put a quarter of an em between an ideograph and a Latin letter or digit. It is no space. */
const SCRIPT_CHANGE_GAP = 0.3;
/** Neighbours that stand closer than this, in em, leave no room for what was painted between them. */
const NO_ROOM = 0.03;

/**
 * Appends a line's characters from left to right, with a space in each gap between words and none
 * at either end. `order` lists the glyphs where the file's own order will not do, and is else empty.
 */
export function writeWords(
  out: Characters,
  glyphs: GlyphBuffer,
  line: GlyphLine,
  order: readonly number[],
  options: WordOptions,
): void {
  const { unit, x, y, advance, style, styles, joined } = glyphs;
  const { directionX, directionY, start } = line;
  const isReordered = order.length > 0;
  const length = isReordered ? order.length : line.end - start;
  const first = out.count;
  let afterInk = first;
  let pen = line.low;
  let current = -1;
  let styleGap = 0;
  for (let i = 0; i < length; i++) {
    const at = isReordered ? order[i] : start + i;
    const code = unit[at];
    const width = advance[at];
    const low = x[at] * directionX + y[at] * directionY;
    const high = low + width;
    if (isSpace(code)) {
      if (afterInk > first) out.push(Math.max(code, SPACE), at, pen, Math.max(high, pen));
      continue;
    }
    if (code === SOFT_HYPHEN && !isPrinted(glyphs, at)) continue;
    let wordGap = styleGap;
    if (style[at] !== current) {
      current = style[at];
      styleGap = wordGapOf(styles[current], options);
      wordGap = Math.max(wordGap, styleGap);
    }
    const startsGlyph = joined[at] === 0;
    if (out.count > afterInk) {
      const { font, invisible } = styles[current];
      // Some producers kern with a space that they take back. Words of an OCR layer may simply touch.
      if (Math.abs(low - pen) < NO_ROOM * font.size && !invisible && startsGlyph) out.count = afterInk;
      else fitSpaces(out, afterInk, pen, low);
    } else if (low - pen > wordGap && startsGlyph && afterInk > first) {
      inferSpace(out, code, pen, low, styles[current].font.size, options);
    }
    out.push(code === SOFT_HYPHEN ? HYPHEN : code, at, width < 0 ? high : low, width < 0 ? low : high);
    afterInk = out.count;
    // A mark set over its letter must not pull the pen back.
    pen = Math.max(high, width > styleGap ? high : pen);
  }
  out.count = afterInk;
}

/** Puts a space in the gap from `low` to `high`, unless the characters around it are of a script that has none. */
function inferSpace(
  out: Characters,
  next: number,
  low: number,
  high: number,
  size: number,
  { ideographGap }: WordOptions,
): void {
  const before = out.glyph[out.count - 1];
  const unspaced = Number(isUnspaced(next)) + Number(isUnspaced(out.unit[out.count - 1]));
  const least = unspaced === 2 ? ideographGap : unspaced * SCRIPT_CHANGE_GAP;
  if (high - low > least * size) out.push(SPACE, before, low, high);
}

/** Appends the spaces painted ahead of a monospaced line, which lay out listings and plain-text tables. */
export function writeIndent(out: Characters, glyphs: GlyphBuffer, { start, low }: GlyphLine): void {
  const { font } = glyphs.styles[glyphs.style[start]];
  if (!font.monospace) return;
  const leadsTo = (at: number): boolean =>
    glyphs.unit[at - 1] === SPACE &&
    Math.hypot(stepAlong(glyphs, at - 1, at) - glyphs.advance[at - 1], stepAcross(glyphs, at - 1, at)) < font.size / 4;
  let first = start;
  while (first > 0 && leadsTo(first)) first--;
  for (let at = first; at < start; at++) {
    out.push(SPACE, start, low + stepAlong(glyphs, start, at), low + stepAlong(glyphs, start, at + 1));
  }
}

/** A soft hyphen that takes up room shows as a hyphen; many fonts give their only hyphen that code. */
export function isPrinted(glyphs: GlyphBuffer, at: number): boolean {
  const room = NO_ROOM * sizeAt(glyphs, at);
  const isCovered =
    at + 1 < glyphs.count &&
    Math.hypot(stepAlong(glyphs, at, at + 1), stepAcross(glyphs, at, at + 1)) < glyphs.advance[at] / 2;
  return glyphs.joined[at] !== 1 && glyphs.advance[at] > room && !isCovered;
}

function wordGapOf({ font, spaceWidth }: GlyphStyle, options: WordOptions): number {
  const usual = options.wordGap * font.size;
  return spaceWidth > 0 ? Math.max(Math.min(usual, spaceWidth / 2), (2 / 3) * usual) : usual;
}

/** Shares the gap between two words among the spaces painted in it, from `first` on. */
function fitSpaces(out: Characters, first: number, low: number, high: number): void {
  const share = Math.max(0, high - low) / (out.count - first);
  for (let at = first; at < out.count; at++) {
    out.low[at] = low + share * (at - first);
    out.high[at] = out.low[at] + share;
  }
}

/** A line's words are copied out of here, as an array that grew for each line would keep its spare room. */
const wordBuffer: number[] = [0.5];

/** `Line.words` for the characters from `start` to `end`. */
export function wordsOf(characters: Characters, start: number, end: number, line: GlyphLine): number[] {
  const { unit, low, high } = characters;
  const { directionX, directionY } = line;
  const level = Math.abs(directionX) >= Math.abs(directionY);
  const scale = level ? directionX : directionY;
  const offset = line.baseline * (level ? -directionY : directionX);
  let length = 0;
  for (let at = start; at < end; at++) {
    if (isSpace(unit[at])) continue;
    const first = at;
    let from = low[at];
    let to = high[at];
    for (; at < end && !isSpace(unit[at]); at++) {
      if (low[at] < from) from = low[at];
      if (high[at] > to) to = high[at];
    }
    const a = hundredths(offset + scale * from);
    const b = hundredths(offset + scale * to);
    wordBuffer[length++] = first - start;
    wordBuffer[length++] = at - start;
    wordBuffer[length++] = Math.min(a, b);
    wordBuffer[length++] = Math.max(a, b);
  }
  return wordBuffer.slice(0, length);
}
