import { getDingbatsGlyphsUnicode, getGlyphsUnicode } from "pdfjs-dist/build/pdf.worker.mjs";

/** The code point of a name in the Adobe Glyph List, or in that of Zapf Dingbats. */
export function codePointOf(name: string, dingbats: boolean): number | undefined {
  return (dingbats ? getDingbatsGlyphsUnicode()[name] : undefined) ?? getGlyphsUnicode()[name];
}
