import { asDict, asList, asName, asNumber, asStream, numbersAt } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import type { Dict } from "../pdfjs/index.ts";
import { describeFace } from "./face.ts";
import { isEmbedded, lazyProgram, textOfGlyph } from "./font-program.ts";
import { identityCMap, loadCMap, predefinedCMap } from "./load-cmap.ts";
import type { FontSource } from "./pdf-font.ts";
import { RangeMap } from "./range-map.ts";
import { standardFonts } from "./simple-font.ts";

const EM = 1000;
/** The GBK bytes of 宋, 体 or 隶书. */
const GBK_FONT_NAME = /\xcb\xce|\xcc\xe5|\xc1\xa5\xca\xe9/;
const COLLECTIONS = ["Japan1", "GB1", "CNS1", "Korea1"];

/** A Type 0 font: a CMap turns codes of one to four bytes into the CIDs of its descendant. */
export function compositeFont(file: PdfFile, font: Dict): FontSource {
  const descendant = asDict(asList(font.getArray("DescendantFonts"))[0]) ?? font;
  const descriptor = asDict(descendant.get("FontDescriptor"));
  const face = describeFace(descendant.has("BaseFont") ? descendant : font, descriptor);
  const encoding = loadCMap(file, font.get("Encoding")) ?? identityCMap(false);
  const toUnicode = loadCMap(file, font.get("ToUnicode"));
  const collection = asDict(descendant.get("CIDSystemInfo"))?.get("Ordering");
  const program = lazyProgram(file, descriptor);
  const widthOfCid = encoding.vertical ? verticalAdvances(file, descendant) : horizontalAdvances(file, descendant);
  const glyphOfCid = glyphNumbers(file, descendant);
  const isUnicode = /^Uni.*-(?:UCS2|UTF16)-/.test(asName(font.get("Encoding")) ?? "");

  function cidOf(code: number): number {
    const cid = encoding.lookup(code);
    return typeof cid === "number" ? cid : 0;
  }

  return {
    face,
    encoding,
    toUnicode,
    spaceCode: toUnicode?.spaceCode ?? -1,
    widthOf: (code) => widthOfCid(cidOf(code)) / EM,
    textOf(code) {
      if (isUnicode) return code > 0xffff ? String.fromCharCode(code >>> 16, code) : String.fromCharCode(code);
      const cid = cidOf(code);
      if (COLLECTIONS.includes(collection as string)) return predefinedCMap(`Adobe-${collection}-UCS2`)?.textOf(cid);
      if (isEmbedded(descriptor)) return textOfGlyph(program(), glyphOfCid(cid));
      const codePoint = standardFonts().standardCodePoint(face.name, glyphOfCid(cid));
      return codePoint ? String.fromCodePoint(codePoint) : undefined;
    },
  };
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

function horizontalAdvances(file: PdfFile, font: Dict): (cid: number) => number {
  const widthOf = readMetrics(file, asList(font.getArray("W")), 1);
  const usual = asNumber(font.get("DW")) ?? EM;
  return (cid) => widthOf(cid) ?? usual;
}

/** Files give them as negative, being downward. */
function verticalAdvances(file: PdfFile, font: Dict): (cid: number) => number {
  const advanceOf = readMetrics(file, asList(font.getArray("W2")), 3);
  const usual = numbersAt(font, "DW2")[1] ?? -EM;
  return (cid) => -(advanceOf(cid) ?? usual);
}

/** Reads `first [metrics ...]` and `first last metrics`, where each CID's advance leads its `stride` numbers. */
function readMetrics(file: PdfFile, items: unknown[], stride: number): (cid: number) => number | undefined {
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
  return (cid) => {
    const range = ranges.find(cid);
    if (!range) return undefined;
    const { value, low } = range;
    return asNumber(Array.isArray(value) ? file.fetchIfRef(value[(cid - low) * stride]) : value);
  };
}

function glyphNumbers(file: PdfFile, font: Dict): (cid: number) => number {
  let table: Uint8Array | undefined;
  return (cid) => {
    const stream = asStream(font.get("CIDToGIDMap"));
    if (!stream) return cid;
    table ??= file.data(stream);
    return (table[2 * cid] << 8) | table[2 * cid + 1];
  };
}
