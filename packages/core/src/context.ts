import type { Diagnostic } from "./diagnostics.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { type ReadOptions, withDefaults } from "./options.ts";
import type { Source } from "./reader.ts";

/**
 * Work that is done only when a job asks for it. Plugins may add their own names.
 *
 * - `order`: blocks in reading order
 * - `tables`: table blocks
 * - `furniture`: running heads and page numbers marked
 * - `structure`: headings, lists, code and continued paragraphs
 * - `labels`: each page's printed number
 * - `links`, `rules`, `tags`: a PDF's link targets, drawings and structure tree
 * - `words`: a box for each word, in `Line.words`
 */
export type Feature =
  "order" | "tables" | "furniture" | "structure" | "labels" | "links" | "rules" | "tags" | "words" | (string & {});

/** What every hook gets as its last argument. */
export interface Context {
  readonly source: Source;
  readonly options: Readonly<ReadOptions>;
  readonly limits: Readonly<Limits>;
  readonly wants: ReadonlySet<Feature>;
  report(diagnostic: Diagnostic): void;
}

/** A context for calling a package's functions or hooks without the `pagewise` pipeline. */
export function createContext(parts: Partial<Omit<Context, "limits">> = {}): Context {
  return {
    source: parts.source ?? { name: "<bytes>", bytes: new Uint8Array() },
    options: parts.options ?? {},
    limits: withDefaults("limits", DEFAULT_LIMITS, parts.options?.limits),
    wants: parts.wants ?? new Set(),
    report: parts.report ?? (() => {}),
  };
}
