import type { Box } from "./geometry.ts";
import type { ByteRange } from "./model.ts";

/** The bits of `LineIndex.hints`. */
export const Hint = {
  /** A stated page break lies before the line: a CSS break, `<PAGE>`, a form feed or a PDF page's top. */
  pageBreak: 1,
  /** An `<hr>` lies before the line. */
  rule: 2,
  /** The line opens a block: it follows a blank line or a block tag, not a mere line end or `<br>`. */
  blockStart: 4,
  /** The line is part of a table. A row of one-line cells is one line, with a tab between cells. */
  table: 8,
  /** All of the line's text is bold. */
  bold: 16,
  italic: 32,
  underlined: 64,
  centred: 128,
  /** Inside `<h1>` to `<h6>`. */
  heading: 256,
  /** The line holds a link to a place in the document. */
  link: 512,
  /** The line holds an element whose class or anchor names a page number, as in e-books. */
  pageClass: 1024,
  /** Placed by absolute coordinates, so it may be a fragment of a visible line. */
  positioned: 2048,
} as const;

/** A stated page break or an `<hr>`. */
export interface Break {
  /** The first line after it; `count` when none follows. */
  line: number;
  /** Where the next page begins in the source. */
  offset: number;
  hint: typeof Hint.pageBreak | typeof Hint.rule;
}

export interface LineStyle {
  /** In points, or 0 where the source does not say. */
  size: number;
  /** 1 to 6 inside `<h1>` to `<h6>`, else 0. */
  headingLevel: number;
  /** Leading columns of plain text. */
  indent: number;
}

/**
 * A document's visible, non-blank lines, light enough to build at the speed of tokenizing: text is
 * decoded only when asked for. In a PDF, offsets count lines, and `place` says where each one is.
 */
export interface LineIndex {
  readonly count: number;
  /** All that the index covers. */
  readonly range: ByteRange;
  /** The byte offset of each line's first visible character. */
  readonly start: ArrayLike<number>;
  /** The byte offset just past each line's last visible character. */
  readonly end: ArrayLike<number>;
  /** About how many visible characters each line has; never fewer than its text without spaces. */
  readonly length: ArrayLike<number>;
  readonly hints: ArrayLike<number>;
  readonly breaks: readonly Break[];
  /** The line's trimmed text, with entities decoded and no-break spaces as spaces. */
  text(line: number): string;
  /** The byte offset of the character at `column` of `text(line)`. */
  offsetAt(line: number, column: number): number;
  /** The lines whose source matches an ASCII pattern: far cheaper than `text` on every line. */
  search(pattern: RegExp): number[];
  style(line: number): LineStyle;
  /** The line that this line's first link inside the document leads to, or -1. */
  linkTarget(line: number): number;
  /** In HTML, the columns of `text(line)` that gave the line `Hint.pageClass`. */
  readonly pageMarks?: ((line: number) => [from: number, to: number][]) | undefined;
  /** Only for documents with physical pages. */
  readonly sheets?: Sheets;
}

/** The physical pages behind a line index. */
export interface Sheets {
  readonly sizes: readonly { width: number; height: number }[];
  /** The labels that the file declares: evidence, not truth. */
  readonly declaredLabels: readonly string[] | null;
  place(line: number): { page: number; bbox: Box };
}
