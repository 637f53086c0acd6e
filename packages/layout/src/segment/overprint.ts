import { type GlyphBuffer, type GlyphPage, type Plugin, withDefaults } from "@pagewise/core";
import { removeGlyphs, sizeAt } from "./glyph-edits.ts";
import { isSpace } from "./units.ts";

export interface OverprintOptions {
  /** A copy lies within this many em of the original. */
  offset: number;
}

const DEFAULTS: OverprintOptions = { offset: 0.1 };

/** A copy also lies within this share of the glyph's width, which keeps the second l of "ll". */
const WIDTH_SHARE = 0.4;
/** Side of the squares, in points, by which the starts of strokes are filed. */
const CELL = 16;
/** How many glyphs back the start of a repeated phrase is looked for. */
const LONGEST_PHRASE = 160;

/** Drops text that is painted again over itself, for a bold look or a shadow. */
export function overprint(options?: Partial<OverprintOptions>): Plugin {
  const settings = withDefaults("overprint", DEFAULTS, options);
  return { name: "overprint", glyphPass: (page) => dropOverprint(page, settings) };
}

/** A copy can only begin where the pen jumps, so only those glyphs are looked up. */
export function dropOverprint(page: GlyphPage, { offset }: OverprintOptions = DEFAULTS): void {
  const { glyphs } = page;
  const starts = new Map<number, number>();
  const copies = new Set<number>();
  for (let at = 0; at < glyphs.count; at = nextJump(glyphs, at + 1)) {
    while (at + 1 < glyphs.count && isSpace(glyphs.unit[at])) at++;
    const original = findOriginal(glyphs, at, starts, offset);
    let length = 0;
    while (original >= 0 && at + length < glyphs.count && isCopy(glyphs, original + length, at + length, offset))
      length++;
    const dropped = length === 0 ? -1 : lesserOf(glyphs, original, at, length);
    if (dropped !== at) starts.set(keyOf(glyphs.unit[at], glyphs.x[at], glyphs.y[at]), at);
    for (let i = 0; dropped >= 0 && i < length; i++) copies.add(dropped + i);
    at += Math.max(0, length - 1);
  }
  removeGlyphs(
    page,
    [...copies].sort((a, b) => a - b),
  );
}

function nextJump(glyphs: GlyphBuffer, from: number): number {
  let at = from;
  while (at < glyphs.count && !isJump(glyphs, at)) at++;
  return at;
}

/** Whether a glyph does not stand about one advance on from the glyph before it. */
function isJump({ x, y, advance }: GlyphBuffer, at: number): boolean {
  const width = advance[at - 1];
  const stepX = x[at] - x[at - 1];
  const stepY = Math.abs(y[at] - y[at - 1]);
  const step = Math.abs(stepX) + stepY;
  return step < WIDTH_SHARE * width || step > 4 * width || stepX < -stepY;
}

function findOriginal(glyphs: GlyphBuffer, at: number, starts: ReadonlyMap<number, number>, offset: number): number {
  const { unit, x, y } = glyphs;
  const size = sizeAt(glyphs, at);
  const reach = Math.min(offset * size, CELL / 2);
  let lastKey = -1;
  for (let corner = 0; corner < 4; corner++) {
    const key = keyOf(unit[at], x[at] + (corner & 1 ? reach : -reach), y[at] + (corner & 2 ? reach : -reach));
    const start = key === lastKey ? undefined : starts.get(key);
    if (start !== undefined && isCopy(glyphs, start, at, offset)) return start;
    lastKey = key;
  }
  // A word or letter repeated in the midst of a line.
  if (at === 0 || x[at] > x[at - 1] + size) return -1;
  for (let before = at - 1; before >= 0 && at - before < LONGEST_PHRASE; before--) {
    if (isCopy(glyphs, before, at, offset)) return before;
    if (Math.abs(y[before] - y[at]) > size / 2 || x[before] < x[at] - size) break;
  }
  return -1;
}

function keyOf(unit: number, x: number, y: number): number {
  return ((unit & 0x3ff) << 20) | (((x / CELL) & 0x3ff) << 10) | ((y / CELL) & 0x3ff);
}

function isCopy(glyphs: GlyphBuffer, original: number, at: number, offset: number): boolean {
  const { unit, x, y, advance, style, styles, joined } = glyphs;
  if (unit[original] !== unit[at] || joined[original] !== joined[at]) return false;
  const first = styles[style[original]];
  const second = styles[style[at]];
  const reach = offset * second.font.size;
  if (first.rotation !== second.rotation || Math.abs(first.font.size - second.font.size) > reach) return false;
  const stepX = x[at] - x[original];
  const stepY = y[at] - y[original];
  if (Math.abs(stepX) > reach || Math.abs(stepY) > reach) return false;
  return (
    Math.abs(stepX * second.directionX + stepY * second.directionY) < WIDTH_SHARE * advance[at] ||
    (advance[at] === 0 && at > original + 1)
  );
}

/**
 * Where the stretch that can go starts: the copy, unless the original is a mere scrap of it.
 * Gives -1 for different words that are printed over each other and only begin alike.
 */
function lesserOf(glyphs: GlyphBuffer, original: number, copy: number, length: number): number {
  if (glyphs.advance[copy] === 0) return -1;
  const jumpsAt = (at: number): boolean => at === 0 || at >= glyphs.count || isJump(glyphs, at);
  if (jumpsAt(copy + length)) return copy;
  if (jumpsAt(original + length)) return jumpsAt(original) ? original : copy;
  return isSpace(glyphs.unit[copy + length]) && isSpace(glyphs.unit[original + length]) ? copy : -1;
}
