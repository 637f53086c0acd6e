import type { Box } from "./geometry.ts";

/** Byte offsets into the uncompressed source, end excluded. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Shared between spans, so never changed. In markup, `name` is empty and `size` may be 0. */
export interface Font {
  readonly name: string;
  /** As displayed, in points. */
  readonly size: number;
  readonly weight: number;
  /** The flags of the PDF font descriptor. */
  readonly flags: number;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly monospace: boolean;
}

export interface Char {
  char: string;
  bbox: Box;
  rotation: number;
  font: Font;
  charIdx: number;
}

/** Text in one font, under one link. Nodes read from markup have `NO_BOX` and a byte range. */
export interface Span extends Partial<ByteRange> {
  /** The last span of a line ends with `\n`. */
  text: string;
  bbox: Box;
  /** Degrees clockwise. */
  rotation: number;
  /** Positions of the first and last character within the page, in code points. */
  charStartIdx: number;
  charEndIdx: number;
  font: Font;
  /** Empty without a link; `#page-P-IDX` for a target inside the file. */
  url: string;
  superscript: boolean;
  subscript: boolean;
  /** Set on text that is not painted, such as the OCR layer of a scan. */
  invisible?: boolean;
  chars?: Char[];
}

/** A line's place in the structure tree of a tagged PDF. */
export interface Tag {
  /** The standard type of the nearest block-level element, such as `H1`, `P` or `TD`; or `Artifact`. */
  type: string;
  /** The same for all content of that element. */
  element: number;
  /** Rises in the tree's logical order; -1 for artifacts. */
  order: number;
}

export interface Line extends Partial<ByteRange> {
  bbox: Box;
  spans: Span[];
  /**
   * Set when the last word goes on in the next line: `break` if the hyphen that ends this line
   * only breaks the word, `compound` if it belongs to it, `soft` if the break left no character.
   */
  hyphen?: "break" | "compound" | "soft";
  /** Upright characters that read down the page. */
  vertical?: boolean;
  /** With the `tags` feature. */
  tag?: Tag;
  /**
   * With the `words` feature, four numbers per word: where it starts and ends in the line's text
   * (UTF-16, end excluded), then its low and high edge in x, or in y if the line runs up or down.
   */
  words?: number[];
}

export interface Cell {
  text: string;
  bbox: Box;
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
}

export interface Table {
  bbox: Box;
  rows: number;
  columns: number;
  /** Row by row. Places that no cell covers are empty. */
  cells: Cell[];
}

export type Role = "heading" | "listItem" | "code" | "table" | "runningHead" | "pageNumber";

export interface Block extends Partial<ByteRange> {
  bbox: Box;
  lines: Line[];
  /** Absent on a plain paragraph. */
  role?: Role;
  /** A heading's rank or a list item's depth, from 1. On a paragraph, the depth of the item that holds it. */
  level?: number;
  /** On a block whose role is `table`; `lines` still holds all of its text. */
  table?: Table;
  /** The block goes on with a paragraph from the previous column or page. */
  continues?: boolean;
}

/** A place that a link inside the file points to. */
export interface Reference {
  idx: number;
  page: number;
  coord: [x: number, y: number];
}

/** Why a page's text may be missing: a candidate for OCR, or damage. */
export type PageFlag = "scanned" | "unmappedFont" | "damaged";

export interface Page extends Partial<ByteRange> {
  /** Position in the document, from 0. */
  page: number;
  bbox: Box;
  width: number;
  height: number;
  rotation: number;
  blocks: Block[];
  refs: Reference[];
  flags: PageFlag[];
  /** The printed page number, in markup or with the `labels` feature; null when it has none. */
  label?: string | null;
  /** The type of the EDGAR document that holds the page, such as `10-K` or `EX-21`. */
  document?: string;
  /** With the `rules` feature. */
  drawings?: Drawings;
}

/** What a page shows besides text, as far as layout needs it. */
export interface Drawings {
  /** Horizontal and vertical strokes, and filled rectangles thin enough to be strokes. */
  rules: Box[];
  /** Larger filled rectangles that are not white, such as cell shading. */
  fills: Box[];
  /** Pictures, and the bounds of curved or slanted paths. */
  figures: Box[];
}

/** Whether the block is a running head or a page number rather than content. */
export function isFurniture(block: Pick<Block, "role">): boolean {
  return block.role === "runningHead" || block.role === "pageNumber";
}

/** Whether the page's nodes have boxes (a PDF) rather than byte ranges (markup). */
export function hasGeometry(page: Page): boolean {
  return page.start === undefined;
}
