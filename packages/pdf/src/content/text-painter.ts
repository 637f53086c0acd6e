import { type Box, GlyphBuffer, type GlyphStyle, type Limits, limitError } from "@pagewise/core";
import type { Glyph, PdfFont } from "../fonts/pdf-font.ts";
import type { ContentScanner } from "./content-scanner.ts";
import { type GraphicsState, Transform } from "./graphics-state.ts";
import { StyleTable } from "./styles.ts";

const SPACE_CODE = 0x20;
/** TJ numbers are thousandths of an em. */
const GAP_UNIT = 0.001;
/** Bounds, in square points, on an em that has a place on a page. */
const LEAST_EM_AREA = 1e-12;
const MOST_EM_AREA = 1e12;

/** Keeps the text matrices, and puts the glyphs of each string into the buffer. */
export class TextPainter {
  readonly glyphs: GlyphBuffer = new GlyphBuffer();
  /** The matrix at the start of the line. */
  readonly line: Transform = new Transform();
  /** How many of the glyphs in the buffer have only a guess for their text, and in which font the last was. */
  unmappedCount = 0;
  unmappedFont = "";
  /** How far showing has moved from the start of the line, in text space. */
  private movedX = Number.NaN;
  private movedY = Number.NaN;
  private readonly styles = new StyleTable(this.glyphs);
  private readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  startPage(): void {
    this.glyphs.clear();
    this.styles.startPage();
    this.unmappedCount = 0;
    this.beginText();
  }

  beginText(): void {
    this.line.set(1, 0, 0, 1, 0, 0);
    this.movedX = this.movedY = 0;
  }

  setMatrix(matrix: Transform): void {
    this.line.copy(matrix);
    this.movedX = this.movedY = 0;
  }

  moveLine(x: number, y: number): void {
    const { line } = this;
    line.e += x * line.a + y * line.c;
    line.f += x * line.b + y * line.d;
    this.movedX = this.movedY = 0;
  }

  /** Shows the scanner's strings. Glyphs wholly outside `clip` only move the pen. */
  show(scanner: ContentScanner, state: GraphicsState, font: PdfFont, clip: Box): void {
    const { line, glyphs } = this;
    const { ctm, fontSize } = state;
    const { vertical, codeLength, recent } = font;
    const a = line.a * ctm.a + line.b * ctm.c;
    const b = line.a * ctm.b + line.b * ctm.d;
    const c = line.c * ctm.a + line.d * ctm.c;
    const d = line.c * ctm.b + line.d * ctm.d;
    const emWidth = fontSize * state.horizontalScale;
    const emArea = Math.abs((a * d - b * c) * emWidth * fontSize);
    if (!(emArea > LEAST_EM_AREA && emArea < MOST_EM_AREA)) return;
    const style = this.styles.indexOf(font, a * emWidth, b * emWidth, c * fontSize, d * fontSize, state.invisible);

    // The pen travels along text space's x axis, or down its y axis.
    const raised = this.movedY + state.rise;
    const startX = line.e * ctm.a + line.f * ctm.c + ctm.e + this.movedX * a + raised * c;
    const startY = line.e * ctm.b + line.f * ctm.d + ctm.f + this.movedX * b + raised * d;
    const alongX = vertical ? 0 : state.horizontalScale;
    const alongY = vertical ? -1 : 0;
    const stepX = a * alongX + c * alongY;
    const stepY = b * alongX + d * alongY;
    const emLength = Math.sqrt(stepX * stepX + stepY * stepY) * Math.abs(fontSize);
    const sign = vertical ? -1 : 1;
    const gapScale = -sign * fontSize * GAP_UNIT;
    const charSpacing = sign * state.charSpacing;
    const wordSpacing = sign * state.wordSpacing;

    const { text, textLength } = scanner.lexer;
    const { stringCount, stringEnds, gaps } = scanner;
    const mask = recent.length - 1;
    const left = clip[0];
    const top = clip[1];
    const right = clip[2];
    const bottom = clip[3];
    this.reserve(textLength);
    let { unit, x: xs, y: ys, advance: advances, style: styles, joined, count } = glyphs;
    let travel = 0;
    let end = 0;
    // One flat loop over all the strings lets V8 hoist its checks, which it does only for an innermost loop.
    for (let at = 0, string = 0; at < end || string < stringCount; ) {
      if (at >= end) {
        at = end;
        travel += gaps[string] * gapScale;
        end = stringEnds[string++];
        if (at === end) continue;
      }
      const length = codeLength || (font.encoding?.lengthAt(text, at) ?? 1);
      // Codes of one and two bytes take the same steps, so that a new font does not undo the compiled loop.
      const isByte = length === 1;
      const code =
        length > 2 ? longCode(text, at, length) : ((text[at] << 8) | text[at + length - 1]) & (isByte ? 0xff : 0xffff);
      at += length;
      if (at > end) continue;
      let glyph = recent[code & mask];
      if (glyph.code !== code) glyph = font.glyph(code);
      const { width } = glyph;
      const x = startX + travel * stepX;
      const y = startY + travel * stepY;
      if (glyph.unit !== 0 && x >= left && x <= right && y >= top && y <= bottom) {
        unit[count] = glyph.unit;
        xs[count] = x;
        ys[count] = y;
        advances[count] = width * emLength;
        styles[count] = style;
        joined[count++] = 0;
      } else {
        glyphs.count = count;
        this.addUnusual(glyph, font, x, y, width * emLength, style, clip, textLength - at);
        ({ unit, x: xs, y: ys, advance: advances, style: styles, joined, count } = glyphs);
      }
      travel += width * fontSize + charSpacing + (code === SPACE_CODE && isByte ? wordSpacing : 0);
    }
    glyphs.count = count;
    travel += gaps[stringCount] * gapScale;
    this.movedX += travel * alongX;
    this.movedY += travel * alongY;
  }

  /** The style of `font` at `size` under a matrix, for text that comes from no content stream. */
  styleOf(font: PdfFont, size: number, { a, b, c, d }: Transform): number {
    return this.styles.indexOf(font, a * size, b * size, c * size, d * size, false);
  }

  /** Makes room for more glyphs, if the limit allows. */
  reserve(extra: number): void {
    const { glyphs, limits } = this;
    // A glyph takes up to four bytes of a string.
    if (glyphs.count + (extra >> 2) > limits.glyphsPerPage) throw limitError("glyphsPerPage", limits, "a page's text");
    glyphs.reserve(extra);
  }

  private addUnusual(
    glyph: Glyph,
    font: PdfFont,
    x: number,
    y: number,
    advance: number,
    style: number,
    clip: Box,
    following: number,
  ): void {
    const { glyphs } = this;
    if (!touches(clip, x, y, advance, glyphs.styles[style])) return;
    if (glyph.unmapped) {
      this.unmappedCount++;
      this.unmappedFont = font.face.name;
    }
    this.reserve(glyph.text.length);
    if (glyph.text !== "") glyphs.add(glyph.text, x, y, advance, style);
    else if (glyphs.count > 0) this.widenLast(x, y, advance, style);
    glyphs.reserve(following);
  }

  /** A glyph without text is part of the cluster before it, and must not leave a gap that reads as a space. */
  private widenLast(x: number, y: number, advance: number, style: number): void {
    const { glyphs } = this;
    const last = glyphs.count - 1;
    const { directionX, directionY, font } = glyphs.styles[style];
    const offsetX = x - glyphs.x[last];
    const offsetY = y - glyphs.y[last];
    if (Math.hypot(offsetX, offsetY) > glyphs.advance[last] + font.size / 2) return;
    glyphs.advance[last] = Math.max(glyphs.advance[last], offsetX * directionX + offsetY * directionY + advance);
  }
}

function longCode(text: Uint8Array, at: number, length: number): number {
  let code = 0;
  for (let i = 0; i < length; i++) code = (code << 8) | text[at + i];
  return code;
}

/** Whether any of a glyph's box lies within `clip`. */
function touches(clip: Box, x: number, y: number, advance: number, style: GlyphStyle): boolean {
  const { directionX, directionY, ascent, descent } = style;
  const rise = (ascent - descent) / 2;
  const centreX = x + (directionX * advance) / 2 + directionY * rise;
  const centreY = y + (directionY * advance) / 2 - directionX * rise;
  const reachX = (Math.abs(directionX * advance) + Math.abs(directionY) * (ascent + descent)) / 2;
  const reachY = (Math.abs(directionY * advance) + Math.abs(directionX) * (ascent + descent)) / 2;
  return (
    Math.max(centreX - reachX, clip[0]) <= Math.min(centreX + reachX, clip[2]) &&
    Math.max(centreY - reachY, clip[1]) <= Math.min(centreY + reachY, clip[3])
  );
}
