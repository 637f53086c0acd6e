import type { Context } from "./context.ts";
import type { GlyphPage } from "./glyphs.ts";
import type { LineIndex } from "./line-index.ts";
import type { Block, ByteRange } from "./model.ts";

/** An input, uncompressed. Its bytes belong to the caller and are never changed. */
export interface Source {
  /** What messages call it: the path, or a stand-in such as `<stdin>`. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export type Metadata = Readonly<Record<string, string>>;

export interface OutlineEntry {
  title: string;
  /** From 1. */
  level: number;
  /** Null when the entry leads nowhere in the file. */
  page: number | null;
  /** From the top of the displayed page, where the entry says. */
  y: number | null;
}

/** A document of physical pages, whose glyphs a segmenter turns into blocks. */
export interface GlyphDocument {
  readonly kind: "glyphs";
  readonly pageCount: number;
  metadata(): Metadata;
  outline(): OutlineEntry[];
  pageLabels(): string[] | null;
  /** Reports damage to `context` rather than throwing. Finish with one page before reading the next. */
  readPage(page: number, context: Context): Promise<GlyphPage>;
}

/** One text document: a whole file, or one of those in an EDGAR submission. */
export interface TextPart {
  /** Its `<SEQUENCE>`, or 1. */
  readonly sequence: number;
  /** Its `<TYPE>`, or empty. */
  readonly type: string;
  lineIndex(): LineIndex;
  /** Fresh blocks of the text within `range`, which may cut through a line. */
  blocks(range: ByteRange): Block[];
  /** The source lines of `range`, decoded; with `cleanXml`, without tag attributes. */
  raw(range: ByteRange, cleanXml: boolean): string;
}

/** A document of flowing text, which the page map cuts into pages. */
export interface TextDocument {
  readonly kind: "text";
  /** At least one; the main document comes first. */
  readonly parts: readonly TextPart[];
  metadata(): Metadata;
}

export interface Reader {
  /** A cheap look at the name or first bytes. The first reader that accepts a source opens it. */
  accepts(source: Source): boolean;
  open(context: Context): Promise<GlyphDocument | TextDocument>;
}
