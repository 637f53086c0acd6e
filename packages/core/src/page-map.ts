import type { Box } from "./geometry.ts";

/** A page number as printed: `F-3` has the prefix `F-` and the value 3. */
export interface Label {
  text: string;
  prefix: string;
  numerals: "arabic" | "roman";
  value: number;
}

/** A footer ends its page; a header, or a number inside the text, starts it. */
export type MarkerPosition = "footer" | "header" | "inline";

/** A place that may be a printed page number. */
export interface Candidate {
  label: Label;
  line: number;
  /** Where the label begins in the line's text. */
  column: number;
  /** The marker's shape with `#` for the label, such as `- # -`. */
  template: string;
  /** How likely it is, from 0 to 1: by its looks alone from a finder, and given its neighbours in a chain. */
  weight: number;
  position: MarkerPosition;
  /** The name of the plugin that proposed it. */
  foundBy: string;
}

/** The markers of one run of page numbers, in document order. */
export type Chain = Candidate[];

/** A page number that a chain skips, and the lines between its known neighbours. */
export interface Gap {
  label: Label;
  fromLine: number;
  /** Excluded. */
  toLine: number;
  /** The chain's templates, most frequent first. */
  templates: readonly string[];
  /** The marker after the gap, as a model of where the missing one stands. */
  next: Candidate;
}

export interface Marker {
  text: string;
  /** In markup and text. */
  offset?: number;
  /** In a PDF. */
  bbox?: Box;
}

export interface MappedPage {
  page: number;
  label: string | null;
  /** Null unless the label is printed on the page. */
  marker: Marker | null;
  /** Byte offsets, not in PDFs. The pages tile the document. */
  start?: number;
  end?: number;
  /** Which run of numbers the label is in, from 1. */
  run: number | null;
  foundBy: string | null;
  confidence: number;
}

/** Without printed numbers, the pages are those between the page breaks, with null labels. */
export interface PageMap {
  templates: string[];
  pages: MappedPage[];
  warnings: string[];
}
