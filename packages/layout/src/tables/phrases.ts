import { type Box, boxAround, centreX, type Font } from "@pagewise/core";
import { last, map, runsOf, sortBy } from "../arrays.ts";
import { type Level, ruleBetween } from "./rules.ts";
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

function isRuledOff(left: Word, right: Word, levels: readonly Level[]): boolean {
  const { font, y } = right.source;
  const low = Math.max(centreX(left.bbox), left.bbox[2] - font.size / 4);
  const high = Math.min(centreX(right.bbox), right.bbox[0] + font.size / 4);
  return ruleBetween(levels, low, high, y) !== undefined;
}

function isOneCell(left: Word, right: Word, sheet: Sheet): boolean {
  const { font } = right.source;
  const gap = (right.bbox[0] - left.bbox[2]) / font.size;
  const { vertical } = sheet.strokes();
  if (vertical.length > 0 && isRuledOff(left, right, vertical)) return false;
  const isNear = gap < sheet.options.columnGap + (font.monospace ? 0.3 : 0);
  if (isNear ? right.text !== "$" : left.text.length > 1 && right.text.length > 2) return isNear;
  // Accounts set the currency sign at the far side of the cell.
  if (gap < 8 && /^[$€£¥]$/.test(left.text) && (isNumber(right.text) || /^[-–—]$/.test(right.text))) return true;
  if (isBullet(left.text) && !isBullet(right.text) && gap < 2.5) return true;
  if (/^[%)]+$/.test(right.text) && isNumber(left.text) && gap < 1.5) return true;
  if (right.text === "$" && isNumber(left.text)) return false;
  return isNear;
}

/** Crowded columns of numbers are only a space apart. */
function splitNumbers(words: Word[]): Word[][] {
  return runsOf(words, (word, left) => {
    const isTight = word.bbox[0] - left.bbox[2] < WORD_SPACE * word.source.font.size;
    const isThousands = /^\D?\d{1,3}$/.test(left.text) && /^\d{3}(?!\d|,\d{3})/.test(word.text);
    return left.text.endsWith(",") || (isTight && (isThousands || /^[([]/.test(word.text)));
  });
}

function holdsNumber(word: Word): boolean {
  return isNumber(word.text);
}

function leftEdge(word: Word): number {
  return word.bbox[0];
}

/** The row of the words of one line of print. */
function textRowOf(words: Word[], sheet: Sheet): TextRow {
  sortBy(words, leftEdge);
  const phrases: Phrase[] = [];
  for (const own of runsOf(words, (word, left) => isOneCell(left, word, sheet))) {
    if (own.length === 1 || !own.every(holdsNumber)) phrases.push(phraseOf(own));
    else for (const part of splitNumbers(own)) phrases.push(phraseOf(part));
  }
  let largest = phrases[0];
  for (let i = 1; i < phrases.length; i++) if (phrases[i].font.size > largest.font.size) largest = phrases[i];
  return { phrases, bbox: boxAround(phrases), y: largest.words[0].source.y, em: largest.font.size };
}

function isOnLine({ source }: Word, { source: first }: Word): boolean {
  return source === first || source.y - first.y < SAME_LINE * Math.max(source.font.size, first.font.size);
}

function isText(word: Word): boolean {
  return !word.filler;
}

/** Sorts words, which come from top to bottom, into lines of phrases. Fillers are left out. */
export function textRows(all: readonly Word[], sheet: Sheet): TextRow[] {
  const words = all.every(isText) ? all : all.filter(isText);
  const lines = runsOf(words, (word, _, first) => isOnLine(word, first));
  return map(lines, (line) => textRowOf(line, sheet));
}
