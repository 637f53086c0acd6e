import { getGlyphMapForStandardFonts, getMetrics, getStandardFontName } from "pdfjs-dist/build/pdf.worker.mjs";

/** A glyph's width, in thousandths of an em, in the standard font called `font`, or else `substitute`. */
export function standardWidth(font: string, substitute: string, glyph: string): number | undefined {
  const metrics = getMetrics()[getStandardFontName(font) ?? font] ?? getMetrics()[substitute];
  return typeof metrics === "function" ? metrics()[glyph] : metrics;
}

/** The code point of a glyph number in Arial, Times New Roman or Courier New. */
export function standardCodePoint(font: string, glyph: number): number | undefined {
  return getStandardFontName(font) ? getGlyphMapForStandardFonts()[glyph] : undefined;
}
