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
  /** From 0 to 1. Below 0.7, the contents list the heading only when they have nothing surer. */
  confidence: number;
  /** A line that the section stops short of, even though no heading stands there. */
  limit?: number;
}

/** A heading among those of all finders, with the extent of its section. */
export interface LocatedSection extends Omit<Heading, "limit"> {
  /** The first line after the section. */
  endLine: number;
  /** The name of the plugin that found it. */
  foundBy: string;
}
