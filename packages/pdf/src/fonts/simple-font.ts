import { asDict, asList, asName, asNumber, matrixAt } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { onDemand } from "../on-demand.ts";
import { type Dict, getEncoding } from "../pdfjs/index.ts";
import { textOfNumberedGlyph } from "./bitmap-names.ts";
import type { CMap } from "./cmap.ts";
import { describeFace, type Face, SERIF, SYMBOLIC } from "./face.ts";
import { isEmbedded, openProgram, textOfGlyph } from "./font-program.ts";
import { textOfName } from "./glyph-names.ts";
import { loadCMap } from "./load-cmap.ts";
import type { FontSource } from "./pdf-font.ts";
import type { ProgramText } from "./program-text.ts";

export const standardFonts: () => typeof import("../pdfjs/standard-fonts.ts") = onDemand(
  () => import("../pdfjs/standard-fonts.ts"),
);

const SPACE = 0x20;
const GLYPH_SPACE = 0.001;
/** The mean width of a text font's glyphs in em, and the range within which a Type 3 font's scale is believed. */
const MEAN_WIDTH = { usual: 0.5, least: 0.2, most: 1.5 };

/** A Type 1, TrueType or Type 3 font: one byte to a code, and a glyph name for each. */
export class SimpleFont implements FontSource {
  readonly face: Face;
  readonly encoding = null;
  readonly toUnicode: CMap | null;
  readonly spaceCode: number;
  readonly drawnSize: number | undefined;
  private readonly file: PdfFile;
  private readonly descriptor: Dict | undefined;
  private readonly differences: Map<number, string>;
  private readonly base: readonly string[] | null;
  /** The encoding to go by when nothing names a glyph. */
  private readonly usual: readonly string[];
  private readonly dingbats: boolean;
  private readonly widths: unknown[];
  private readonly firstCode: number;
  private readonly scale: number;
  private readonly missingWidth: number;
  private opened: ProgramText | undefined = undefined;

  constructor(file: PdfFile, font: Dict) {
    const descriptor = asDict(font.get("FontDescriptor"));
    const subtype = asName(font.get("Subtype"));
    const encoding = font.get("Encoding");
    const isDrawn = subtype === "Type3";
    this.file = file;
    this.descriptor = descriptor;
    this.face = describeFace(font, descriptor);
    this.differences = readDifferences(asDict(encoding));
    this.base = baseEncoding(this.face, asName(encoding) ?? asName(asDict(encoding)?.get("BaseEncoding")), descriptor);
    this.usual = getEncoding(subtype === "TrueType" ? "WinAnsiEncoding" : "StandardEncoding") ?? [];
    this.toUnicode = loadCMap(file, font.get("ToUnicode"));
    this.dingbats = /dingbats/i.test(this.face.name);
    this.widths = asList(font.getArray("Widths"));
    this.firstCode = asNumber(font.get("FirstChar")) ?? 0;
    this.scale = (isDrawn ? matrixAt(font, "FontMatrix")?.[0] : undefined) ?? GLYPH_SPACE;
    this.missingWidth = asNumber(descriptor?.get("MissingWidth")) ?? 0;
    this.spaceCode =
      this.toUnicode?.spaceCode ?? spaceCodeIn(this.differences, this.base !== null || !isEmbedded(descriptor));
    this.drawnSize = isDrawn ? drawnSize(this.widths, this.scale) : undefined;
  }

  nameOf(code: number): string | undefined {
    return this.differences.get(code) ?? (this.base?.[code] || this.program().nameOfCode?.(code));
  }

  widthOf(code: number): number {
    const { widths, missingWidth, scale, face } = this;
    if (widths.length > 0) return (asNumber(widths[code - this.firstCode]) ?? missingWidth) * scale;
    const width = standardFonts().standardWidth(face.name, substituteFor(face), this.nameOf(code) ?? this.usual[code]);
    return width === undefined ? missingWidth * scale || MEAN_WIDTH.usual : width * scale;
  }

  textOf(code: number): string | undefined {
    const name = this.nameOf(code);
    return (name === undefined ? undefined : textOfName(name, this.dingbats)) ?? this.unnamedText(code, name);
  }

  private unnamedText(code: number, name: string | undefined): string | undefined {
    const own = textOfGlyph(this.program(), this.program().glyphOfCode?.(code));
    if (own !== undefined) return own;
    if (name !== undefined) return textOfNumberedGlyph(name, code, (other) => this.widthOf(other));
    return textOfName(this.usual[code]);
  }

  private program(): ProgramText {
    this.opened ??= openProgram(this.file, this.descriptor);
    return this.opened;
  }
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
