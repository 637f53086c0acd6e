import { asDict, asList, asName, asNumber, matrixAt } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { onDemand } from "../on-demand.ts";
import { type Dict, getEncoding } from "../pdfjs/index.ts";
import { textOfNumberedGlyph } from "./bitmap-names.ts";
import { describeFace, type Face, SERIF, SYMBOLIC } from "./face.ts";
import { isEmbedded, lazyProgram, textOfGlyph } from "./font-program.ts";
import { textOfName } from "./glyph-names.ts";
import { loadCMap } from "./load-cmap.ts";
import type { FontSource } from "./pdf-font.ts";

export const standardFonts: () => typeof import("../pdfjs/standard-fonts.ts") = onDemand(
  () => import("../pdfjs/standard-fonts.ts"),
);

const SPACE = 0x20;
const GLYPH_SPACE = 0.001;
/** The mean width of a text font's glyphs in em, and the range within which a Type 3 font's scale is believed. */
const MEAN_WIDTH = { usual: 0.5, least: 0.2, most: 1.5 };

/** A Type 1, TrueType or Type 3 font: one byte to a code, and a glyph name for each. */
export function simpleFont(file: PdfFile, font: Dict): FontSource {
  const descriptor = asDict(font.get("FontDescriptor"));
  const face = describeFace(font, descriptor);
  const subtype = asName(font.get("Subtype"));
  const encoding = font.get("Encoding");
  const differences = readDifferences(asDict(encoding));
  const base = baseEncoding(face, asName(encoding) ?? asName(asDict(encoding)?.get("BaseEncoding")), descriptor);
  const usual = getEncoding(subtype === "TrueType" ? "WinAnsiEncoding" : "StandardEncoding") ?? [];
  const program = lazyProgram(file, descriptor);
  const toUnicode = loadCMap(file, font.get("ToUnicode"));
  const dingbats = /dingbats/i.test(face.name);

  const nameOf = (code: number): string | undefined =>
    differences.get(code) ?? (base?.[code] || program().nameOfCode?.(code));
  const isDrawn = subtype === "Type3";
  const widths = asList(font.getArray("Widths"));
  const firstCode = asNumber(font.get("FirstChar")) ?? 0;
  const scale = (isDrawn ? matrixAt(font, "FontMatrix")?.[0] : undefined) ?? GLYPH_SPACE;
  const missingWidth = asNumber(descriptor?.get("MissingWidth")) ?? 0;

  function widthOf(code: number): number {
    if (widths.length > 0) return (asNumber(widths[code - firstCode]) ?? missingWidth) * scale;
    const width = standardFonts().standardWidth(face.name, substituteFor(face), nameOf(code) ?? usual[code]);
    return width === undefined ? missingWidth * scale || MEAN_WIDTH.usual : width * scale;
  }

  return {
    face,
    encoding: null,
    toUnicode,
    spaceCode: toUnicode?.spaceCode ?? spaceCodeIn(differences, base !== null || !isEmbedded(descriptor)),
    drawnSize: isDrawn ? drawnSize(widths, scale) : undefined,
    widthOf,
    nameOf,
    textOf(code) {
      const name = nameOf(code);
      const text = name === undefined ? undefined : textOfName(name, dingbats);
      if (text !== undefined) return text;
      const own = textOfGlyph(program(), program().glyphOfCode?.(code));
      if (own !== undefined) return own;
      if (name !== undefined) return textOfNumberedGlyph(name, code, widthOf);
      return textOfName(usual[code]);
    },
  };
}

/** The names that Differences change, or null if they are those of the embedded program. */
function baseEncoding(face: Face, name: string | undefined, descriptor: Dict | undefined): readonly string[] | null {
  const isBuiltIn = !isEmbedded(descriptor) || (name === undefined && descriptor?.has("FontFile2"));
  if (isBuiltIn && /^Symbol(?:MT)?\b/.test(face.name)) return getEncoding("SymbolSetEncoding");
  if (isBuiltIn && /^(?:ITC)?ZapfDingbats/.test(face.name)) return getEncoding("ZapfDingbatsEncoding");
  if (name !== undefined) return getEncoding(name);
  return descriptor?.has("FontFile2") && !(face.flags & SYMBOLIC) ? getEncoding("WinAnsiEncoding") : null;
}

function readDifferences(encoding: Dict | undefined): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of asList(encoding?.getArray("Differences"))) {
    if (typeof item === "number") code = item;
    else names.set(code++, asName(item) ?? "");
  }
  return names;
}

function spaceCodeIn(differences: Map<number, string>, isStandard: boolean): number {
  if (isStandard && !differences.has(SPACE)) return SPACE;
  for (const [code, name] of differences) if (name === "space") return code;
  return -1;
}

/** The standard font whose widths stand in for those of an unknown one. */
function substituteFor({ monospace, flags, bold }: Face): string {
  if (monospace) return "Courier";
  if (flags & SERIF) return bold ? "Times-Bold" : "Times-Roman";
  return bold ? "Helvetica-Bold" : "Helvetica";
}

function drawnSize(widths: unknown[], scale: number): number {
  if (scale === GLYPH_SPACE) return 1;
  const drawn = widths.map((width) => Math.abs((asNumber(width) ?? 0) * scale)).filter((width) => width > 0);
  const mean = drawn.reduce((sum, width) => sum + width, 0) / drawn.length;
  return mean < MEAN_WIDTH.least || mean > MEAN_WIDTH.most ? mean / MEAN_WIDTH.usual : 1;
}
