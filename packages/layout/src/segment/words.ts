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
 * at either end. `order` lists the glyphs where the file's own order will not do.
 */
export function writeWords(
  out: Characters,
  glyphs: GlyphBuffer,
  line: GlyphLine,
  order: readonly number[] | undefined,
  options: WordOptions,
): void {
  const { unit, x, y, advance, style, styles, joined } = glyphs;
  const { directionX, directionY, start } = line;
  const length = order === undefined ? line.end - start : order.length;
  const first = out.count;
  let afterInk = first;
  let pen = line.low;
  let current = -1;
  let styleGap = 0;
  for (let i = 0; i < length; i++) {
    const at = order === undefined ? start + i : order[i];
    const code = unit[at];
    const low = x[at] * directionX + y[at] * directionY;
    const high = low + advance[at];
    if (isSpace(code)) {
      if (afterInk > first) out.push(Math.max(code, SPACE), at, pen, Math.max(pen, high));
      continue;
    }
    if (code === SOFT_HYPHEN && !isPrinted(glyphs, at)) continue;
    let wordGap = styleGap;
    if (style[at] !== current) {
      current = style[at];
      styleGap = wordGapOf(styles[current], options);
      wordGap = Math.max(wordGap, styleGap);
    }
    if (out.count > afterInk) {
      const { font, invisible } = styles[current];
      // Some producers kern with a space that they take back. Words of an OCR layer may simply touch.
      if (Math.abs(low - pen) < NO_ROOM * font.size && !invisible && joined[at] === 0) out.count = afterInk;
      else fitSpaces(out, afterInk, pen, low);
    } else if (low - pen > wordGap && joined[at] === 0 && afterInk > first) {
      const unspaced = Number(isUnspaced(code)) + Number(isUnspaced(out.unit[afterInk - 1]));
      const least = unspaced === 2 ? options.ideographGap : unspaced * SCRIPT_CHANGE_GAP;
      if (low - pen > least * styles[current].font.size) out.push(SPACE, out.glyph[afterInk - 1], pen, low);
    }
    out.push(code === SOFT_HYPHEN ? HYPHEN : code, at, Math.min(low, high), Math.max(low, high));
    afterInk = out.count;
    // A mark set over its letter must not pull the pen back.
    if (high > pen || advance[at] > styleGap) pen = high;
  }
  out.count = afterInk;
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

/** `Line.words` for the characters from `start` to `end`. */
export function wordsOf(characters: Characters, start: number, end: number, line: GlyphLine): number[] {
  const { unit, low, high } = characters;
  const { directionX, directionY } = line;
  const level = Math.abs(directionX) >= Math.abs(directionY);
  const scale = level ? directionX : directionY;
  const offset = line.baseline * (level ? -directionY : directionX);
  const words: number[] = [];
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
    words.push(first - start, at - start, Math.min(a, b), Math.max(a, b));
  }
  return words;
}
