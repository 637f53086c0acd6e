import { type GlyphBuffer, isLetter } from "@pagewise/core";
import type { Bidi } from "bidi-js";
import bidiFactory from "bidi-js/dist/bidi.min.mjs";
import type { Characters } from "./characters.ts";
import type { GlyphLine } from "./glyph-lines.ts";
import { isRightToLeft, isSpace } from "./units.ts";

let bidi: Bidi | undefined;

/** A lead, as a share of a line, of the letters that run one way over those that run the other. */
const NEARLY_ALL = 0.6;
const MARK = /\p{Mn}/u;
const OPENING = /[\p{Ps}\p{Pi}<]/u;

function isMark(unit: number): boolean {
  return unit >= 0x300 && MARK.test(String.fromCharCode(unit));
}

/** Right-to-left letters less the other letters. */
function balanceOf(units: Uint16Array, start: number, end: number): number {
  let balance = 0;
  for (let at = start; at < end; at++) {
    if (isRightToLeft(units[at])) balance++;
    else if (isLetter(units[at])) balance--;
  }
  return balance;
}

export function readsRightToLeft(glyphs: GlyphBuffer): boolean {
  return balanceOf(glyphs.unit, 0, glyphs.count) > 0;
}

/** A line's glyphs as they stand from left to right, each vowel mark after the letter that bears it. */
export function visualOrder(glyphs: GlyphBuffer, line: GlyphLine): number[] {
  const { unit, x, y, advance, joined } = glyphs;
  const letters: Cluster[] = [];
  const marks: Cluster[] = [];
  for (let start = line.start, end = start + 1; start < line.end; start = end++) {
    while (end < line.end && joined[end] === 1) end++;
    const low = x[start] * line.directionX + y[start] * line.directionY;
    const width = advance[start] * (end - start);
    // A mark without width hangs to the right of its origin.
    if (isMark(unit[start])) marks.push({ start, end, low, place: low + Math.max(width / 2, line.size / 10) });
    else letters.push({ start, end, low, place: low + width / 2 });
  }
  const byPlace = (a: Cluster, b: Cluster): number => a.place - b.place;
  letters.sort(byPlace);
  marks.sort(byPlace);
  const order: number[] = [];
  const take = ({ start, end }: Cluster): void => {
    for (let at = start; at < end; at++) order.push(at);
  };
  let mark = 0;
  letters.forEach((letter, i) => {
    take(letter);
    if (isSpace(unit[letter.start])) return;
    const next = letters[i + 1];
    const limit = next === undefined ? Number.POSITIVE_INFINITY : isSpace(unit[next.start]) ? next.place : next.low;
    while (mark < marks.length && marks[mark].place < limit) take(marks[mark++]);
  });
  marks.slice(mark).forEach(take);
  return order;
}

interface Cluster {
  start: number;
  end: number;
  low: number;
  place: number;
}

/** Turns the last line of `out`, from `start` on, from left-to-right order into the order of reading. */
export function toLogicalOrder(out: Characters, start: number, glyphs: GlyphBuffer, pageIsRightToLeft: boolean): void {
  bidi ??= bidiFactory();
  const starts = clusterStarts(out, start, glyphs);
  const rightToLeft = baseIsRightToLeft(out, start, pageIsRightToLeft);
  // The algorithm that lays text out also undoes it: the same runs are turned round again.
  const seen = starts
    .slice(0, -1)
    .map((at) => String.fromCharCode(out.unit[at]))
    .join("");
  const embedding = bidi.getEmbeddingLevels(seen, rightToLeft ? "rtl" : "ltr");
  const brackets: number[] = [];
  const unit = out.unit.slice(start, out.count);
  const glyph = out.glyph.slice(start, out.count);
  const low = out.low.slice(start, out.count);
  const high = out.high.slice(start, out.count);
  out.count = start;
  for (const cluster of bidi.getReorderedIndices(seen, embedding)) {
    const first = starts[cluster] - start;
    const end = starts[cluster + 1] - start;
    const reversed = embedding.levels[cluster] % 2 === 1;
    if (reversed && bidi.getMirroredCharacter(seen[cluster]) !== null) brackets.push(out.count);
    let last = first;
    while (last + 1 < end && glyphs.joined[glyph[last + 1]] === 1) last++;
    for (let at = first; at < end; at++) {
      // The letters of a ligature share its box from the right.
      const place = reversed && at <= last && isRightToLeft(unit[first]) ? first + last - at : at;
      out.push(unit[at], glyph[at], low[place], high[place]);
    }
  }
  mirrorBrackets(bidi, out, start, brackets);
}

/** Where each letter starts, with the rest of its ligature and its marks; then the line's end. */
function clusterStarts(out: Characters, start: number, glyphs: GlyphBuffer): number[] {
  const starts = [start];
  for (let at = start + 1; at < out.count; at++) {
    const sameGlyph = glyphs.joined[out.glyph[at]] === 1 && out.glyph[at] === out.glyph[at - 1] + 1;
    if (!sameGlyph && !isMark(out.unit[at])) starts.push(at);
  }
  starts.push(out.count);
  return starts;
}

/** A line goes with its page, unless nearly all of it runs the other way. */
function baseIsRightToLeft(out: Characters, start: number, pageIsRightToLeft: boolean): boolean {
  const balance = balanceOf(out.unit, start, out.count) / (out.count - start);
  return pageIsRightToLeft ? balance > -NEARLY_ALL : balance > 0;
}

/** Producers name a bracket either by its shape or by its meaning. The spaces around it tell which. */
function mirrorBrackets(algorithm: Bidi, out: Characters, start: number, brackets: readonly number[]): void {
  const isOutside = (at: number): number => Number(at < start || at >= out.count || isSpace(out.unit[at]));
  let byMeaning = 0;
  for (const at of brackets) {
    const opens = isOutside(at - 1) - isOutside(at + 1);
    byMeaning += OPENING.test(String.fromCharCode(out.unit[at])) ? opens : -opens;
  }
  if (byMeaning > 0) return;
  for (const at of brackets) {
    out.unit[at] = algorithm.getMirroredCharacter(String.fromCharCode(out.unit[at]))?.charCodeAt(0) ?? out.unit[at];
  }
}
