import { getGlyphMapForStandardFonts, getMetrics, getStandardFontName } from "pdfjs-dist/build/pdf.worker.mjs";

/** A glyph's width, in thousandths of an em, in the standard font called `font`, or else `substitute`. */
export function standardWidth(font: string, substitute: string, glyph: string): number | undefined {
  const metrics = getMetrics()[getStandardFontName(font) ?? font] ?? getMetrics()[substitute];
  return typeof metrics === "function" ? metrics()[glyph] : metrics;
}

/** Like Arial, Times New Roman and Courier New, these number their ASCII glyphs in the Macintosh order. */
const MAC_ORDERED = /^(?:Verdana|Tahoma|Georgia|Trebuchet)/;
const LAST_ASCII_GLYPH = 97;

/** The code point of a glyph number in a font that is so common that files leave it out. */
export function standardCodePoint(font: string, glyph: number): number | undefined {
  const isKnown = getStandardFontName(font) || (MAC_ORDERED.test(font) && glyph <= LAST_ASCII_GLYPH);
  return isKnown ? getGlyphMapForStandardFonts()[glyph] : undefined;
}
