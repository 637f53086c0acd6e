import type { GlyphBuffer } from "@pagewise/core";

/** A glyph this far off the first one's baseline, in em, is on another line. */
const LINE_DISTANCE = 0.7;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const HYPHENS = "-\u00ad\u2010";

/** Makes the glyphs from `start` on read as `text`. Those at either end that already do keep their boxes. */
export function replaceText(glyphs: GlyphBuffer, start: number, text: string): void {
  const end = glyphs.count;
  if (end === start) return;
  // A hyphen that stands for nothing is a soft one: it still tells that the word goes on.
  if (text === "" && end - start === 1 && HYPHENS.includes(String.fromCharCode(glyphs.unit[start]))) {
    glyphs.unit[start] = 0xad;
    return;
  }
  // Right-to-left glyphs are painted in another order than their text, so they are replaced as one.
  const most = RIGHT_TO_LEFT.test(text) ? 0 : Math.min(text.length, end - start) - 1;
  let head = 0;
  while (head < most && glyphs.unit[start + head] === text.charCodeAt(head)) head++;
  while (head > 0 && (glyphs.joined[start + head] || isInsideCluster(text, head))) head--;
  let tail = 0;
  while (head + tail < most && glyphs.unit[end - 1 - tail] === text.charCodeAt(text.length - 1 - tail)) tail++;
  while (tail > 0 && (glyphs.joined[end - tail] || isInsideCluster(text, text.length - tail))) tail--;

  const middle = text.slice(head, text.length - tail);
  const first = start + head;
  const { x, y, advance } = extentOf(glyphs, first, end - tail);
  const style = glyphs.style[first];
  glyphs.reserve(middle.length);
  for (const column of [glyphs.unit, glyphs.x, glyphs.y, glyphs.advance, glyphs.style, glyphs.joined]) {
    if (tail > 0) column.copyWithin(first + middle.length, end - tail, end);
  }
  glyphs.count = first;
  glyphs.add(middle, x, y, advance, style);
  glyphs.count += tail;
}

function isInsideCluster(text: string, at: number): boolean {
  return /[\p{M}\udc00-\udfff]/u.test(text[at]);
}

/** The stretch of the first glyph's line that the glyphs cover. */
function extentOf(glyphs: GlyphBuffer, first: number, end: number): { x: number; y: number; advance: number } {
  const { directionX, directionY, font } = glyphs.styles[glyphs.style[first]];
  let low = 0;
  let high = 0;
  for (let i = first; i < end; i++) {
    const offsetX = glyphs.x[i] - glyphs.x[first];
    const offsetY = glyphs.y[i] - glyphs.y[first];
    if (Math.abs(offsetY * directionX - offsetX * directionY) > LINE_DISTANCE * font.size) continue;
    const along = offsetX * directionX + offsetY * directionY;
    low = Math.min(low, along);
    high = Math.max(high, along + glyphs.advance[i]);
  }
  return { x: glyphs.x[first] + low * directionX, y: glyphs.y[first] + low * directionY, advance: high - low };
}
