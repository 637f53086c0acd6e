import { type GlyphBuffer, type GlyphStyle, type Plugin, withDefaults } from "@pagewise/core";
import { sizeAt } from "./glyph-edits.ts";
import { isUnspaced } from "./units.ts";

export interface StackedTextOptions {
  /** The longest step, in em, from a character to the one under it. */
  step: number;
}

const DEFAULTS: StackedTextOptions = { step: 1.3 };

const FEWEST_CHARACTERS = 3;
/** In em: the least step down, and the most to the side, where commas and small kana are nudged. */
const LEAST_STEP = 0.3;
const SIDE_STEP = 0.7;

/** Reads Chinese and Japanese characters that are placed one under the other as vertical writing. */
export function stackedText(options?: Partial<StackedTextOptions>): Plugin {
  const settings = withDefaults("stacked-text", DEFAULTS, options);
  return { name: "stacked-text", glyphPass: (page) => turnStacks(page.glyphs, settings) };
}

export function turnStacks(glyphs: GlyphBuffer, { step }: StackedTextOptions = DEFAULTS): void {
  const { unit, count } = glyphs;
  const verticalStyles = new Map<number, number>();
  for (let start = 0; start < count; start++) {
    if (!isUnspaced(unit[start])) continue;
    let end = start + 1;
    while (end < count && isUnder(glyphs, start, end, step)) end++;
    // The last may only begin a horizontal line.
    if (end < count && end > start + 1 && goesOnBeside(glyphs, end, step)) end--;
    if (end - start >= FEWEST_CHARACTERS) turn(glyphs, start, end, verticalStyles);
    start = end - 1;
  }
}

function isUnder(glyphs: GlyphBuffer, top: number, at: number, step: number): boolean {
  const { x, y, style, styles } = glyphs;
  const size = sizeAt(glyphs, top);
  const down = y[at] - y[at - 1];
  if (down < LEAST_STEP * size || down > step * size) return false;
  return (
    Math.abs(x[at] - x[top]) < SIDE_STEP * size &&
    styles[style[top]].directionX === 1 &&
    styles[style[at]].directionX === 1
  );
}

function goesOnBeside(glyphs: GlyphBuffer, at: number, step: number): boolean {
  const size = sizeAt(glyphs, at - 1);
  const right = glyphs.x[at] - glyphs.x[at - 1];
  return Math.abs(glyphs.y[at] - glyphs.y[at - 1]) < LEAST_STEP * size && right > 0 && right < step * size;
}

/** Moves each origin to the top centre of its character, as vertical writing has it. */
function turn(glyphs: GlyphBuffer, start: number, end: number, verticalStyles: Map<number, number>): void {
  const { x, y, advance, style, styles } = glyphs;
  const centre = x[start] + advance[start] / 2;
  for (let at = start; at < end; at++) {
    const level = styles[style[at]];
    const { size } = level.font;
    const vertical = verticalStyles.get(style[at]) ?? styles.push(asVertical(level)) - 1;
    verticalStyles.set(style[at], vertical);
    style[at] = vertical;
    x[at] = centre;
    y[at] -= (level.ascent - level.descent + size) / 2;
    advance[at] = size;
  }
}

function asVertical(style: GlyphStyle): GlyphStyle {
  const { font, rotation, spaceWidth, invisible } = style;
  const half = font.size / 2;
  return {
    font,
    directionX: 0,
    directionY: 1,
    rotation,
    ascent: half,
    descent: half,
    spaceWidth,
    vertical: true,
    invisible,
  };
}
