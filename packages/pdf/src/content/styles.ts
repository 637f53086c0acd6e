import { angleOf, type Font, type GlyphBuffer, type GlyphStyle, settleShape } from "@pagewise/core";
import type { Face } from "../fonts/face.ts";
import type { PdfFont } from "../fonts/pdf-font.ts";

/** A font's em square on the displayed page: its x axis is (a, b), and its y axis (c, d). */
interface Placement {
  a: number;
  b: number;
  c: number;
  d: number;
  invisible: boolean;
  index: number;
}

settleShape<Placement>({ a: 0.5, b: 0.5, c: 0.5, d: 0.5, invisible: false, index: 0 });

interface FontStyles {
  last: Placement;
  byKey: Map<number, number>;
}

const TENTHS_OF_TURN = 3600;
const WEIGHT_STEPS = 1000;
const WIDTH_STEPS = 2 ** 17;
/** Text on a curve or in a word cloud can use sizes without end. */
const MAX_KEPT_FONTS = 4096;

/** Gives equal styles on a page one index, and equal fonts in a document one object. */
export class StyleTable {
  private readonly fonts = new Map<string, Map<number, Font>>();
  private fontCount = 0;
  private readonly onPage = new Map<PdfFont, FontStyles>();
  /** Some producers show each glyph by itself, and this spares them a look-up for each. */
  private lastFont: PdfFont | undefined = undefined;
  private lastStyles: FontStyles | undefined = undefined;
  private readonly glyphs: GlyphBuffer;

  constructor(glyphs: GlyphBuffer) {
    this.glyphs = glyphs;
  }

  startPage(): void {
    this.onPage.clear();
    this.lastFont = undefined;
    if (this.fontCount < MAX_KEPT_FONTS) return;
    this.fonts.clear();
    this.fontCount = 0;
  }

  indexOf(font: PdfFont, a: number, b: number, c: number, d: number, invisible: boolean): number {
    if (font !== this.lastFont) {
      this.lastFont = font;
      this.lastStyles = this.onPage.get(font);
    }
    const styles = this.lastStyles;
    if (styles) {
      const { last } = styles;
      if (last.a === a && last.b === b && last.c === c && last.d === d && last.invisible === invisible) {
        return last.index;
      }
    }
    return this.place(font, { a, b, c, d, invisible, index: 0 }, styles?.byKey ?? new Map());
  }

  private place(font: PdfFont, last: Placement, byKey: Map<number, number>): number {
    const { a, b, c, d, invisible } = last;
    const width = Math.sqrt(a * a + b * b);
    const area = b * c - a * d;
    // The height across the baseline, which neither slant nor horizontal scaling changes.
    const hundredths = Math.round((Math.abs(area) / width) * (font.drawnSize ?? 1) * 100);
    const rotation = angleOf(a, b);
    // A Type 3 font may draw its glyphs upside down to make up for a mirrored matrix.
    const mirrored = area < 0 && font.drawnSize === undefined;
    const shape = (hundredths * TENTHS_OF_TURN + Math.round(rotation * 10)) * WIDTH_STEPS + Math.round(width * 10);
    const key = shape * 4 + (mirrored ? 2 : 0) + (invisible ? 1 : 0);
    last.index = byKey.get(key) ?? this.glyphs.styles.length;
    if (last.index === this.glyphs.styles.length) {
      byKey.set(key, last.index);
      this.glyphs.styles.push(styleOf(font, this.fontAt(font.face, hundredths), last, rotation, mirrored));
    }
    this.lastStyles = { last, byKey };
    this.onPage.set(font, this.lastStyles);
    return last.index;
  }

  private fontAt({ name, weight, flags, bold, italic, monospace }: Face, hundredths: number): Font {
    const family = this.fonts.get(name) ?? new Map<number, Font>();
    // Subsets of one font are one font, but faces that lack a name must not be merged.
    const key = (hundredths * WEIGHT_STEPS + weight) * 2 + (italic ? 1 : 0);
    let font = family.get(key);
    if (!font) {
      font = { name, size: hundredths / 100, weight, flags, bold, italic, monospace };
      this.fonts.set(name, family.set(key, font));
      this.fontCount++;
    }
    return font;
  }
}

function styleOf(pdfFont: PdfFont, font: Font, at: Placement, rotation: number, mirrored: boolean): GlyphStyle {
  const { vertical, face } = pdfFont;
  const { a, b, c, d } = at;
  const alongX = vertical ? -c : a;
  const alongY = vertical ? -d : b;
  const length = Math.sqrt(alongX * alongX + alongY * alongY);
  const above = font.size * (vertical ? 0.5 : face.ascent);
  const below = font.size * (vertical ? 0.5 : face.descent);
  return {
    font,
    // Adding 0 turns -0 into 0.
    directionX: alongX / length + 0,
    directionY: alongY / length + 0,
    rotation,
    ascent: mirrored ? below : above,
    descent: mirrored ? above : below,
    spaceWidth: pdfFont.spaceWidth * length,
    vertical,
    invisible: at.invisible,
  };
}
