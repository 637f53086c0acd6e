import { type GlyphBuffer, isLetter, type Plugin, withDefaults } from "@pagewise/core";
import { median } from "../arrays.ts";
import { sizeAt, stepAcross, stepAlong } from "./glyph-edits.ts";
import { isSpace, isUnspaced } from "./units.ts";

export interface LetterSpacingOptions {
  /** Letters at least this many em apart may be tracked out. */
  least: number;
  /** Letters further apart than this many em are words or cells of their own. */
  most: number;
  /** A gap this many em wider than the tracking, or twice as wide, is a space. */
  wordGap: number;
}

const DEFAULTS: LetterSpacingOptions = { least: 0.06, most: 0.7, wordGap: 0.16 };

const FEWEST_LETTERS = 3;
/** Evenly spaced letters are taken for one word, with no other sign of it, from this many on. */
const LONE_WORD = 5;
/** Even a tight line has no narrower space, in em, so an even gap below it is tracking. */
const NARROWEST_SPACE = 0.16;
const LETTERS_PER_CLOSE_PAIR = 6;
/** In a list of letters, more than this share follow the one before in the alphabet. */
const ALPHABET_SHARE = 0.7;
/** In `GlyphBuffer.joined`. */
const SAME_WORD = 2;
const FULL_STOP = 0x2e;

/** Keeps the words of a tracked-out heading whole. */
export function letterSpacing(options?: Partial<LetterSpacingOptions>): Plugin {
  const settings = withDefaults("letter-spacing", DEFAULTS, options);
  return { name: "letter-spacing", glyphPass: (page) => tieTrackedLetters(page.glyphs, settings) };
}

export function tieTrackedLetters(glyphs: GlyphBuffer, options: LetterSpacingOptions = DEFAULTS): void {
  // A tracked word has two loose gaps in a row, so every other gap need not be looked at.
  const { count } = glyphs;
  const { least } = options;
  for (let at = 1; at < count; at += 2) {
    if (!isLoose(glyphs, at, least) || isLeader(glyphs, at)) continue;
    if (!isLoose(glyphs, Math.max(at - 1, 1), least) && !isLoose(glyphs, Math.min(at + 1, count - 1), least)) continue;
    let start = at - 1;
    let end = at + 1;
    if (start > 0 && continues(glyphs, start, options)) start--;
    if (!continues(glyphs, at, options)) continue;
    while (end < glyphs.count && (continues(glyphs, end, options) || isKerned(glyphs, end, start, options))) end++;
    if (end - start >= FEWEST_LETTERS) tie(glyphs, start, end, options);
    at = end - 1;
  }
}

/** A quick test that needs no direction: the step is longer than the advance by a good share of it. */
function isLoose({ x, y, advance }: GlyphBuffer, at: number, least: number): boolean {
  return Math.abs(x[at] - x[at - 1]) + Math.abs(y[at] - y[at - 1]) > advance[at - 1] * (1 + least);
}

function isLeader({ unit }: GlyphBuffer, at: number): boolean {
  return unit[at] === FULL_STOP && unit[at - 1] === FULL_STOP;
}

/** The gap before a glyph, in em. */
function gapAt(glyphs: GlyphBuffer, at: number): number {
  return (stepAlong(glyphs, at - 1, at) - glyphs.advance[at - 1]) / sizeAt(glyphs, at);
}

function continues(glyphs: GlyphBuffer, at: number, { least, most }: LetterSpacingOptions): boolean {
  const gap = gapAt(glyphs, at);
  if (gap < least || gap > 2 * most || isUnspaced(glyphs.unit[at])) return false;
  // Small capitals change size, but a formula changes font.
  const { style, styles } = glyphs;
  if (styles[style[at]].font.name !== styles[style[at - 1]].font.name) return false;
  return Math.abs(stepAcross(glyphs, at - 1, at)) < least * sizeAt(glyphs, at);
}

/** One close pair, such as a ligature or "AV", or a space, does not end a tracked phrase. */
function isKerned(glyphs: GlyphBuffer, at: number, start: number, options: LetterSpacingOptions): boolean {
  if (at - start < FEWEST_LETTERS || at + 2 >= glyphs.count || Math.abs(gapAt(glyphs, at)) > options.least)
    return false;
  return continues(glyphs, at + 1, options) && continues(glyphs, at + 2, options);
}

function tie(glyphs: GlyphBuffer, start: number, end: number, options: LetterSpacingOptions): void {
  const { unit, joined } = glyphs;
  const gaps: number[] = [];
  for (let at = start + 1; at < end; at++) {
    if (joined[at] === 0 && !isSpace(unit[at]) && !isSpace(unit[at - 1])) gaps.push(gapAt(glyphs, at));
  }
  if (gaps.length < FEWEST_LETTERS - 1) return;
  const tracking = median(gaps);
  if (tracking > options.most || !isTracked(glyphs, start, end, tracking, options)) return;
  for (let at = start + 1; at < end; at++) {
    if (
      joined[at] === 0 &&
      !isSpace(unit[at - 1]) &&
      gapAt(glyphs, at) < tracking + Math.min(tracking, options.wordGap)
    ) {
      joined[at] = SAME_WORD;
    }
  }
}

/** Whether evenly spaced glyphs are tracked-out text, and not figures, a formula or some very short words. */
function isTracked(
  glyphs: GlyphBuffer,
  start: number,
  end: number,
  tracking: number,
  options: LetterSpacingOptions,
): boolean {
  const { unit, joined, count } = glyphs;
  const isClose = (at: number): boolean =>
    at > 0 &&
    at < count &&
    joined[at] === 0 &&
    isLetter(unit[at - 1]) &&
    isLetter(unit[at]) &&
    Math.abs(gapAt(glyphs, at)) < options.least;
  let [letters, spaces, close] = [0, 0, Number(isClose(end))];
  for (let at = start; at < end; at++) {
    if (isLetter(unit[at])) letters++;
    else if (isSpace(unit[at])) spaces++;
    if (isClose(at)) close++;
  }
  const signs = end - start - letters - spaces;
  if (tracking < NARROWEST_SPACE) return letters > FEWEST_LETTERS && letters >= signs;
  // In "on a log" the letters next to the loose ones are set close, as parts of ordinary words.
  if (letters <= 2 * signs || close * LETTERS_PER_CLOSE_PAIR > letters) return false;
  return spaces > 0 || (letters >= LONE_WORD && !isAlphabet(unit, start, end));
}

/** "A B C D E" is a list of letters. */
function isAlphabet(unit: Uint16Array, start: number, end: number): boolean {
  let rising = 0;
  for (let at = start + 1; at < end; at++) if (unit[at] >= unit[at - 1] && unit[at] <= unit[at - 1] + 1) rising++;
  return rising > ALPHABET_SHARE * (end - start - 1);
}
