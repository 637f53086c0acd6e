import type { LineIndex } from "./line-index.ts";
import type { PageMap } from "./page-map.ts";
import type { OutlineEntry } from "./reader.ts";

/** What a section finder has to go on. */
export interface SectionEvidence {
  index: LineIndex;
  pageMap: PageMap;
  outline: readonly OutlineEntry[];
  /** The EDGAR document type, such as `10-K`, or empty. */
  documentType: string;
}

/** A line at which a section starts. */
export interface Heading {
  title: string;
  line: number;
  /** From 1; the section runs to the next heading whose rank is no greater. */
  rank: number;
  /** Other names that it answers to, such as `Part II Item 1`. */
  aliases: string[];
  confidence: number;
}
