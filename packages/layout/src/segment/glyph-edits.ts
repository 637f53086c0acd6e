import type { GlyphBuffer, GlyphPage } from "@pagewise/core";

/** Takes the glyphs at the given rising positions out of a page. */
export function removeGlyphs({ glyphs, tags = [] }: GlyphPage, positions: readonly number[]): void {
  if (positions.length === 0) return;
  const { unit, x, y, advance, style, joined } = glyphs;
  let kept = positions[0];
  for (let at = kept, next = 0; at < glyphs.count; at++) {
    if (next < positions.length && at === positions[next]) next++;
    else {
      unit[kept] = unit[at];
      x[kept] = x[at];
      y[kept] = y[at];
      advance[kept] = advance[at];
      style[kept] = style[at];
      joined[kept++] = joined[at];
    }
  }
  glyphs.count = kept;
  let removed = 0;
  for (const run of tags) {
    while (removed < positions.length && positions[removed] < run.start) removed++;
    run.start -= removed;
  }
}

/** How far the origin of glyph `to` lies beyond that of `from`, along the writing direction of `from`. */
export function stepAlong({ x, y, style, styles }: GlyphBuffer, from: number, to: number): number {
  const { directionX, directionY } = styles[style[from]];
  return (x[to] - x[from]) * directionX + (y[to] - y[from]) * directionY;
}

/** The same across that direction, growing toward the next line. */
export function stepAcross({ x, y, style, styles }: GlyphBuffer, from: number, to: number): number {
  const { directionX, directionY } = styles[style[from]];
  return (y[to] - y[from]) * directionX - (x[to] - x[from]) * directionY;
}

export function sizeAt(glyphs: GlyphBuffer, at: number): number {
  return glyphs.styles[glyphs.style[at]].font.size;
}
