import type { Box, Font, MappedPage, Role } from "pagewise";

/** The element `#summary` of an inspector page. */
export interface Summary {
  name: string;
  isPdf: boolean;
  pages: MappedPage[];
  warnings: string[];
  points: Point[];
  /** How many weak candidates are not among the points. */
  leftOut: number;
}

/** A marker candidate. */
export interface Point {
  label: string;
  value: number;
  /** From 0 at the document's start to 1 at its end. */
  position: number;
  text: string;
  template: string;
  weight: number;
  foundBy: string;
  /** From 1, for a chosen marker. */
  run?: number;
}

/** The element `#sheet-N`: one PDF page, with its blocks in reading order. */
export interface Sheet {
  fonts: Font[];
  blocks: { bbox: Box; role?: Role; level?: number; cells?: Box[]; lines: SheetLine[] }[];
}

export interface SheetLine {
  bbox: Box;
  spans: [bbox: Box, font: number, text: string][];
}
