import { type GlyphBuffer, type GlyphPage, type Plugin, withDefaults } from "@pagewise/core";
import { removeGlyphs, sizeAt, stepAcross, stepAlong } from "./glyph-edits.ts";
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
/** How many glyphs back the start of a repeated phrase is looked for, and how many in a row a copy may lack. */
const LONGEST_PHRASE = 160;

/** Drops text that is painted again over itself, for a bold look or a shadow. */
export function overprint(options?: Partial<OverprintOptions>): Plugin {
  const settings = withDefaults("overprint", DEFAULTS, options);
  return { name: "overprint", glyphPass: (page) => dropOverprint(page, settings) };
}

/** The glyphs that two paintings of one text share. A clip may have cut some out of either. */
interface Match {
  original: number[];
  copy: number[];
}

/** A copy can only begin where the pen jumps, so only those glyphs are looked up. */
export function dropOverprint(page: GlyphPage, { offset }: OverprintOptions = DEFAULTS): void {
  const { glyphs } = page;
  const starts = new Map<number, number>();
  const copies = new Set<number>();
  for (let at = 0; at < glyphs.count; at = nextJump(glyphs, at + 1)) {
    const previous = at - 1;
    while (at + 1 < glyphs.count && isSpace(glyphs.unit[at])) at++;
    const known = findStart(glyphs, at, starts, offset);
    const original = known >= 0 || previous < 0 ? known : findInLine(glyphs, at, previous, offset);
    const key = keyOf(glyphs.unit[at], glyphs.x[at], glyphs.y[at]);
    const match = original < 0 ? undefined : matchOf(glyphs, original, at, offset);
    const dropped = match && lesserOf(glyphs, match);
    if (dropped?.[0] !== at) starts.set(key, at);
    if (!match) continue;
    for (const glyph of dropped ?? []) copies.add(glyph);
    at = match.copy[match.copy.length - 1];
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

function findStart(glyphs: GlyphBuffer, at: number, starts: ReadonlyMap<number, number>, offset: number): number {
  const { unit, x, y } = glyphs;
  const reach = Math.min(offset * sizeAt(glyphs, at), CELL / 2);
  let lastKey = -1;
  for (let corner = 0; corner < 4; corner++) {
    const key = keyOf(unit[at], x[at] + (corner & 1 ? reach : -reach), y[at] + (corner & 2 ? reach : -reach));
    const start = key === lastKey ? undefined : starts.get(key);
    if (start !== undefined && isCopy(glyphs, start, at, offset)) return start;
    lastKey = key;
  }
  return -1;
}

/** Where a word or letter that is repeated in the midst of a line starts, or else the scraps that `at` may cover. */
function findInLine(glyphs: GlyphBuffer, at: number, previous: number, offset: number): number {
  const { x, y } = glyphs;
  const size = sizeAt(glyphs, at);
  if (x[at] > x[previous] + size) return -1;
  let scrap = -1;
  for (let before = previous; before >= 0 && previous - before < LONGEST_PHRASE; before--) {
    if (isCopy(glyphs, before, at, offset)) return before;
    if (Math.abs(y[before] - y[at]) > size / 2 || x[before] < x[at] - size) break;
    if (scrap < 0 || (scrap === before + 1 && x[before] < x[scrap])) scrap = before;
  }
  return scrap;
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

/** Follows two paintings until they differ, passing over what only one of them has. */
function matchOf(glyphs: GlyphBuffer, original: number, copy: number, offset: number): Match | undefined {
  const match: Match = { original: [], copy: [] };
  let first = original;
  let second = copy;
  for (let passed = 0; passed < LONGEST_PHRASE && first < second && second < glyphs.count; passed++) {
    if (isCopy(glyphs, first, second, offset)) {
      match.original.push(first++);
      match.copy.push(second++);
      passed = 0;
    } else if (leadsUpTo(glyphs, first, second)) first++;
    else if (leadsUpTo(glyphs, second, first)) second++;
    else break;
  }
  return match.copy.length > 0 ? match : undefined;
}

/** Whether a glyph stands before `target` on its baseline, with the pen moving on toward it. */
function leadsUpTo(glyphs: GlyphBuffer, at: number, target: number): boolean {
  const step = (1 - WIDTH_SHARE) * glyphs.advance[at];
  return (
    stepAlong(glyphs, at, target) > step &&
    Math.abs(stepAcross(glyphs, at, target)) < step &&
    at + 1 < glyphs.count &&
    stepAlong(glyphs, at, at + 1) > 0
  );
}

/**
 * The glyphs that can go: the copy's, unless the original is a mere scrap of it.
 * None of different words that are printed over each other and only begin alike.
 */
function lesserOf(glyphs: GlyphBuffer, { original, copy }: Match): number[] | undefined {
  if (glyphs.advance[copy[0]] === 0) return undefined;
  const jumpsAt = (at: number): boolean => at === 0 || at >= glyphs.count || isJump(glyphs, at);
  const originalEnd = original[original.length - 1] + 1;
  const copyEnd = copy[copy.length - 1] + 1;
  const isScrap = jumpsAt(original[0]) && jumpsAt(originalEnd);
  const copyHasMore = copyEnd - copy[0] > originalEnd - original[0] || !jumpsAt(copy[0]) || !jumpsAt(copyEnd);
  if (isScrap && copyHasMore) return original;
  if (jumpsAt(copyEnd) || jumpsAt(originalEnd)) return copy;
  return isSpace(glyphs.unit[copyEnd]) && isSpace(glyphs.unit[originalEnd]) ? copy : undefined;
}
