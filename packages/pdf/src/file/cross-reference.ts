import type { Limits } from "@pagewise/core";
import { clearPrimitiveCaches, Dict, Stream, XRef } from "../pdfjs/index.ts";
import { findLastWord, findWord } from "./bytes.ts";
import { type Entries, readStreamEntries, readTableEntries } from "./entries.ts";
import { decodeFilters } from "./filters.ts";
import { Lexer } from "./lexer.ts";
import { Parser } from "./parser.ts";
import type { PdfFile } from "./pdf-file.ts";

export interface CrossReference {
  entries: Entries;
  trailer: Dict;
}

const START = "startxref";
/** An index far larger than its file is not believed; the objects are searched for instead. */
const MAX_ENTRIES_PER_BYTE = 4;

class DecodingXRef extends XRef {
  private readonly limits: Limits;
  private readonly parser: Parser;
  readonly found: Entries = new Map();

  constructor(parser: Parser, limits: Limits) {
    super(new Stream(parser.lexer.bytes), null);
    this.limits = limits;
    this.parser = parser;
  }

  override processXRefStream(stream: Stream): Dict {
    const widths = stream.dict.get("W");
    // Entries of no bytes would never run out.
    if (!Array.isArray(widths) || !(widths[1] > 0) || widths.some((width) => width < 0))
      throw new Error("the entries have no offsets");
    const { bytes } = decodeFilters(stream.getBytes(), stream.dict, this.limits);
    if (bytes.length / widths[1] > MAX_ENTRIES_PER_BYTE * this.parser.lexer.bytes.length)
      throw new Error("too many entries");
    readStreamEntries(bytes, stream.dict, widths, this.found);
    return stream.dict;
  }

  override processXRefTable(): Dict {
    const { lexer } = this.parser;
    lexer.pos = this.startXRefQueue[0];
    lexer.accept("xref");
    readTableEntries(lexer, this.found);
    const trailer = lexer.accept("trailer") && this.parser.valueAt(lexer.pos);
    if (!(trailer instanceof Dict) || this.parser.cutShort) throw new Error("the table has no trailer");
    return trailer;
  }
}

/** The file's own index of its objects, unless it is missing, unreadable or older than the file's end. */
export function readCrossReference(file: PdfFile): CrossReference | undefined {
  const { bytes, limits } = file;
  const at = findLastWord(bytes, START);
  if (at < 0 || findWord(bytes, " obj", at) >= 0) return undefined;
  const xref = new DecodingXRef(new Parser(bytes, file, limits), limits);
  xref.setStartXRef(Math.max(0, new Lexer(bytes, at + START.length).integer()));
  const trailer = xref.readXRef(true);
  // pdf.js would otherwise keep every name and reference that it has ever parsed.
  clearPrimitiveCaches();
  return trailer && { entries: xref.found, trailer };
}
