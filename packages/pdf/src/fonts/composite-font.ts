import { asDict, asList, asName, asNumber, asStream, numbersAt } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import type { Dict } from "../pdfjs/index.ts";
import type { CMap } from "./cmap.ts";
import { describeFace, type Face } from "./face.ts";
import { isEmbedded, openProgram, textOfGlyph } from "./font-program.ts";
import { identityCMap, loadCMap, predefinedCMap } from "./load-cmap.ts";
import type { FontSource } from "./pdf-font.ts";
import type { ProgramText } from "./program-text.ts";
import { RangeMap } from "./range-map.ts";
import { standardFonts } from "./simple-font.ts";

const EM = 1000;
/** The GBK bytes of 宋, 体 or 隶书. */
const GBK_FONT_NAME = /\xcb\xce|\xcc\xe5|\xc1\xa5\xca\xe9/;
const COLLECTIONS = ["Japan1", "GB1", "CNS1", "Korea1"];

/** A Type 0 font: a CMap turns codes of one to four bytes into the CIDs of its descendant. */
export class CompositeFont implements FontSource {
  readonly face: Face;
  readonly encoding: CMap;
  readonly toUnicode: CMap | null;
  readonly spaceCode: number;
  private readonly file: PdfFile;
  private readonly descendant: Dict;
  private readonly descriptor: Dict | undefined;
  private readonly isUnicode: boolean;
  /** How many numbers each CID has in `advances`. */
  private readonly stride: number;
  private readonly advances: RangeMap<unknown>;
  private readonly usualAdvance: number;
  private program: ProgramText | undefined = undefined;
  private glyphNumbers: Uint8Array | undefined = undefined;

  constructor(file: PdfFile, font: Dict) {
    const descendant = asDict(asList(font.getArray("DescendantFonts"))[0]) ?? font;
    this.file = file;
    this.descendant = descendant;
    this.descriptor = asDict(descendant.get("FontDescriptor"));
    this.face = describeFace(descendant.has("BaseFont") ? descendant : font, this.descriptor);
    this.encoding = loadCMap(file, font.get("Encoding")) ?? identityCMap(false);
    this.toUnicode = loadCMap(file, font.get("ToUnicode"));
    this.spaceCode = this.toUnicode?.spaceCode ?? -1;
    this.isUnicode = /^Uni.*-(?:UCS2|UTF16)-/.test(asName(font.get("Encoding")) ?? "");
    const { vertical } = this.encoding;
    this.stride = vertical ? 3 : 1;
    this.advances = readAdvances(asList(descendant.getArray(vertical ? "W2" : "W")), this.stride);
    this.usualAdvance = vertical ? (numbersAt(descendant, "DW2")[1] ?? -EM) : (asNumber(descendant.get("DW")) ?? EM);
  }

  widthOf(code: number): number {
    const cid = this.cidOf(code);
    const range = this.advances.find(cid);
    const own =
      range && Array.isArray(range.value)
        ? this.file.fetchIfRef(range.value[(cid - range.low) * this.stride])
        : range?.value;
    // Files give vertical advances as negative, being downward.
    return (asNumber(own) ?? this.usualAdvance) / (this.encoding.vertical ? -EM : EM);
  }

  textOf(code: number): string | undefined {
    if (this.isUnicode) return code > 0xffff ? String.fromCharCode(code >>> 16, code) : String.fromCharCode(code);
    const cid = this.cidOf(code);
    const collection = asDict(this.descendant.get("CIDSystemInfo"))?.get("Ordering");
    if (COLLECTIONS.includes(collection as string)) return predefinedCMap(`Adobe-${collection}-UCS2`)?.textOf(cid);
    if (isEmbedded(this.descriptor)) {
      this.program ??= openProgram(this.file, this.descriptor);
      return textOfGlyph(this.program, this.glyphOf(cid));
    }
    const codePoint = standardFonts().standardCodePoint(this.face.name, this.glyphOf(cid));
    return codePoint ? String.fromCodePoint(codePoint) : undefined;
  }

  private cidOf(code: number): number {
    const cid = this.encoding.lookup(code);
    return typeof cid === "number" ? cid : 0;
  }

  private glyphOf(cid: number): number {
    const stream = asStream(this.descendant.get("CIDToGIDMap"));
    if (!stream) return cid;
    this.glyphNumbers ??= this.file.data(stream);
    return (this.glyphNumbers[2 * cid] << 8) | this.glyphNumbers[2 * cid + 1];
  }
}

/** Whether a font that claims one-byte codes is a Chinese system font, whose strings are really GBK. */
export function isGbkFont(font: Dict): boolean {
  const isChinese = GBK_FONT_NAME.test(asName(font.get("BaseFont")) ?? "");
  return isChinese && !font.has("ToUnicode") && !isEmbedded(asDict(font.get("FontDescriptor")));
}

export function gbkFont(font: Dict): FontSource {
  const encoding = predefinedCMap("GBK-EUC-H");
  return {
    face: describeFace(font, asDict(font.get("FontDescriptor"))),
    encoding,
    toUnicode: null,
    spaceCode: -1,
    widthOf: (code) => (code > 0xff ? 1 : 0.5),
    textOf: (code) =>
      code < 0x80
        ? String.fromCharCode(code)
        : predefinedCMap("Adobe-GB1-UCS2")?.textOf(Number(encoding?.lookup(code))),
  };
}

/** Reads `first [metrics ...]` and `first last metrics`, where each CID's advance leads its `stride` numbers. */
function readAdvances(items: unknown[], stride: number): RangeMap<unknown> {
  const ranges = new RangeMap<unknown>();
  for (let i = 0; i + 1 < items.length; ) {
    const first = asNumber(items[i++]) ?? 0;
    const next = items[i++];
    if (Array.isArray(next)) ranges.add(first, first + next.length / stride - 1, next);
    else {
      ranges.add(first, asNumber(next) ?? first, items[i]);
      i += stride;
    }
  }
  return ranges;
}
