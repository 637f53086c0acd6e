import { CFFParser, MacStandardGlyphOrdering, Stream, Type1Parser } from "pdfjs-dist/build/pdf.worker.mjs";

export const MAC_GLYPH_NAMES: readonly string[] = MacStandardGlyphOrdering;

type GlyphNames = readonly (string | undefined)[];

class CffNameParser extends CFFParser {
  /** Outlines are most of the work, and say nothing about the text. */
  override parseCharStrings(): object {
    return {};
  }
}

export function cffNames(program: Uint8Array): { byCode: GlyphNames; byGlyph: GlyphNames } {
  // The parser writes to its input, which may be the caller's.
  const { charset, encoding } = new CffNameParser(new Stream(program.slice()), {}, false).parse();
  const byGlyph = charset.charset.map((name) => (typeof name === "string" ? name : undefined));
  const byCode = Array.from({ length: 256 }, (_, code) => byGlyph[encoding?.encoding[code] ?? -1]);
  return { byCode, byGlyph };
}

/** The glyph names by code in the clear text that starts a Type 1 program. */
export function type1Names(header: Uint8Array): GlyphNames {
  const properties: { builtInEncoding?: string[] | null } = {};
  new Type1Parser(new Stream(header), false, false).extractFontHeader(properties);
  return properties.builtInEncoding ?? [];
}
