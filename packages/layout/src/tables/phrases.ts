import { type Box, boxAround, centreX, type Font } from "@pagewise/core";
import { gather, last, runsOf, sortBy } from "../arrays.ts";
import { ruleBetween } from "./rules.ts";
import type { Sheet, Word } from "./sheet.ts";
import { isBullet, isNumber } from "./tokens.ts";

/** Neighbouring words on one line, which are taken to be in one cell. */
export interface Phrase {
  words: Word[];
  text: string;
  bbox: Box;
  font: Font;
  /** The first and last column that it is in, once the columns are known. */
  first: number;
  last: number;
}

/** One line of print across a table; a row of the table has one or more. */
export interface TextRow {
  /** From left to right, never none. */
  phrases: Phrase[];
  bbox: Box;
  y: number;
  em: number;
}

/** Words whose middles differ by less than this, in em, are on one line. */
export const SAME_LINE = 0.4;
/** Lines closer than this, in em, overlap: a cell is centred beside a wrapped one. */
export const INTERLEAVED = 0.8;
/** A space between words is narrower than this, in em, unless the font is monospaced. */
export const WORD_SPACE = 0.42;

export function phraseOf(words: Word[]): Phrase {
  let { text } = words[0];
  for (let i = 1; i < words.length; i++) text += ` ${words[i].text}`;
  return { words, text, bbox: boxAround(words), font: words[0].source.font, first: 0, last: 0 };
}

/** Whether dot leaders follow the phrase, which shows that its cell ends there. */
export function isLed({ words }: Phrase): boolean {
  const { source, index, text } = last(words);
  return source.words?.[index + 1]?.filler === true || text.endsWith("...");
}

function isOneCell(left: Word, right: Word, sheet: Sheet): boolean {
  const { font, y } = right.source;
  const gap = (right.bbox[0] - left.bbox[2]) / font.size;
  const low = Math.max(centreX(left.bbox), left.bbox[2] - font.size / 4);
  const high = Math.min(centreX(right.bbox), right.bbox[0] + font.size / 4);
  if (ruleBetween(sheet.strokes().vertical, low, high, y)) return false;
  const isNear = gap < sheet.options.columnGap + (font.monospace ? 0.3 : 0);
  if (left.text.length > 1 && right.text.length > 2) return isNear;
  // Accounts set the currency sign at the far side of the cell.
  if (/^[$€£¥]$/.test(left.text) && gap < 8 && (isNumber(right.text) || /^[-–—]$/.test(right.text))) return true;
  if (isBullet(left.text) && !isBullet(right.text) && gap < 2.5) return true;
  if (/^[%)]+$/.test(right.text) && isNumber(left.text) && gap < 1.5) return true;
  if (right.text === "$" && isNumber(left.text)) return false;
  return isNear;
}

/** Crowded columns of numbers are only a space apart. */
function splitNumbers(words: Word[]): Word[][] {
  if (words.length < 2 || !isNumber(last(words).text) || !words.every((word) => isNumber(word.text))) return [words];
  return runsOf(words, (word, run) => {
    const left = last(run);
    const isTight = word.bbox[0] - left.bbox[2] < WORD_SPACE * word.source.font.size;
    const isThousands = /^\D?\d{1,3}$/.test(left.text) && /^\d{3}(?!\d|,\d{3})/.test(word.text);
    return left.text.endsWith(",") || (isTight && (isThousands || /^[([]/.test(word.text)));
  });
}

export function textRowOf(phrases: Phrase[]): TextRow {
  const { y, font } = phrases.reduce((a, b) => (b.font.size > a.font.size ? b : a)).words[0].source;
  return { phrases, bbox: boxAround(phrases), y, em: font.size };
}

/** Sorts words, which come from top to bottom, into lines of phrases. Fillers are left out. */
export function textRows(words: readonly Word[], sheet: Sheet): TextRow[] {
  const lines = runsOf(
    words.filter((word) => !word.filler),
    ({ source }, [first]) => source.y - first.source.y < SAME_LINE * Math.max(source.font.size, first.source.font.size),
  );
  return lines.map((line) => {
    sortBy(line, (each) => each.bbox[0]);
    const phrases = runsOf(line, (word, run) => isOneCell(last(run), word, sheet));
    return textRowOf(gather(phrases, splitNumbers).map(phraseOf));
  });
}
