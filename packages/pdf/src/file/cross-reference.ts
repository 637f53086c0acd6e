import type { Limits } from "@pagewise/core";
import { clearPrimitiveCaches, type Dict, Stream, XRef, type XRefEntry } from "../pdfjs/index.ts";
import { findLastWord, findWord } from "./bytes.ts";
import { decodeFilters } from "./filters.ts";
import { Lexer } from "./lexer.ts";

export interface CrossReference {
  entries: (XRefEntry | undefined)[];
  trailer: Dict;
}

const START = "startxref";
/** An index far larger than its file is not believed; the objects are searched for instead. */
const MAX_ENTRIES_PER_BYTE = 4;

class DecodingXRef extends XRef {
  private readonly limits: Limits;
  private readonly fileLength: number;

  constructor(bytes: Uint8Array, limits: Limits) {
    super(new Stream(bytes), null);
    this.limits = limits;
    this.fileLength = bytes.length;
  }

  override processXRefStream(stream: Stream): Dict {
    const widths = stream.dict.get("W");
    // Entries of no bytes would never run out.
    if (!Array.isArray(widths) || !(widths[1] > 0)) throw new Error("the entries have no offsets");
    const { bytes } = decodeFilters(stream.getBytes(), stream.dict, this.limits);
    if (bytes.length / widths[1] > MAX_ENTRIES_PER_BYTE * this.fileLength) throw new Error("too many entries");
    return super.processXRefStream(new Stream(bytes, 0, bytes.length, stream.dict));
  }
}

/** The file's own index of its objects, unless it is missing, unreadable or older than the file's end. */
export function readCrossReference(bytes: Uint8Array, limits: Limits): CrossReference | undefined {
  const at = findLastWord(bytes, START);
  if (at < 0 || findWord(bytes, " obj", at) >= 0) return undefined;
  const xref = new DecodingXRef(bytes, limits);
  xref.setStartXRef(Math.max(0, new Lexer(bytes, at + START.length).integer()));
  const trailer = xref.readXRef(true);
  // pdf.js would otherwise keep every name and reference that it has ever parsed.
  clearPrimitiveCaches();
  return trailer && { entries: xref.entries, trailer };
}
