import type { Context, Feature } from "./context.ts";
import type { GlyphPage } from "./glyphs.ts";
import type { LineIndex } from "./line-index.ts";
import type { Block, Page } from "./model.ts";
import type { ReadOptions } from "./options.ts";
import type { Candidate, Chain, Gap } from "./page-map.ts";
import type { Reader } from "./reader.ts";
import type { Heading, SectionEvidence } from "./sections.ts";

/** Changes the glyphs in place, before the segmenter sees them. */
export type GlyphPass = (page: GlyphPage, context: Context) => void;

export type Segmenter = (page: GlyphPage, context: Context) => Block[];

/** Changes the page in place. */
export type PagePass = (page: Page, context: Context) => void;

/**
 * A pass that must see the whole document. Every pass summarizes a page as the page passes left it,
 * and summaries and decisions may cross threads, so keep them small and cloneable.
 */
export interface DocumentPass<Summary = unknown, Decision = unknown> {
  summarize(page: Page, context: Context): Summary;
  decide(summaries: Summary[], context: Context): Decision;
  /** Changes the page in place. */
  apply(page: Page, decision: Decision, context: Context): void;
}

export type MarkerFinder = (index: LineIndex, context: Context) => Candidate[];

/** Picks the runs of page numbers from the candidates, which come in document order. */
export type Solver = (candidates: readonly Candidate[], index: LineIndex, context: Context) => Chain[];

export type GapFiller = (gap: Gap, index: LineIndex, context: Context) => Candidate | undefined;

export type SectionFinder = (evidence: SectionEvidence, context: Context) => Heading[];

/** Writes one document: `head`, the pages with `separator` between them, then `end()`. */
export interface PageWriter {
  readonly head?: string;
  readonly separator?: string;
  page(page: Page): string;
  end?(): string;
}

export interface Formatter {
  /** What `--format` calls it. */
  readonly format: string;
  /** Of a batch's output files, with the dot. */
  readonly extension: string;
  /** Whether a page's output depends on that page alone, so that worker threads can write it. */
  readonly parallel?: boolean;
  needs?(options: ReadOptions): Feature[];
  start(context: Context): PageWriter;
}

export interface Hooks {
  reader: Reader;
  glyphPass: GlyphPass;
  segmenter: Segmenter;
  pagePass: PagePass;
  documentPass: DocumentPass;
  markerFinder: MarkerFinder;
  solver: Solver;
  gapFiller: GapFiller;
  sectionFinder: SectionFinder;
  formatter: Formatter;
}

export type HookName = keyof Hooks;

export interface Plugin extends Partial<Readonly<Hooks>> {
  readonly name: string;
  /** Names of plugins that this one runs ahead of. Absent ones are ignored. */
  readonly before?: readonly string[];
  readonly after?: readonly string[];
  /** The plugin's passes run only for jobs that want this feature. Without it, they always run. */
  readonly provides?: Feature;
  /** The features that its passes rely on. */
  readonly needs?: readonly Feature[];
}

/** Makes a plugin; called without options, it uses its defaults. */
export type PluginFactory = (options?: never) => Plugin;
