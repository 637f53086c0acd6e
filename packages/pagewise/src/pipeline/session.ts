import {
  type Context,
  createContext,
  type Feature,
  type GlyphDocument,
  PagewiseError,
  type Registry,
  type TextDocument,
} from "@pagewise/core";
import { checkOptions, type Input, type Options } from "../options.ts";
import { loadRegistry } from "../preset.ts";
import { loadSource, nameOf } from "../source.ts";
import { GlyphPages } from "./glyph-pages.ts";
import { Reporter } from "./reporter.ts";
import { TextPages } from "./text-pages.ts";

/** An opened input, with all that its jobs share. */
export interface Session {
  readonly options: Options;
  readonly registry: Registry;
  readonly reporter: Reporter;
  readonly document: GlyphDocument | TextDocument;
  readonly pages: GlyphPages | TextPages;
  /** The context of a job that wants these features, and what they need in turn. */
  context(features?: Iterable<Feature>): Context;
}

export async function openSession(input: Input, options: Options): Promise<Session> {
  checkOptions(options);
  options.signal?.throwIfAborted();
  const registry = await loadRegistry(options);
  const name = options.name ?? nameOf(input);
  const reporter = new Reporter(name, options);
  const base = createContext({ options, report: reporter.report });
  try {
    const source = await loadSource(input, name, base);
    const context = (features: Iterable<Feature> = []): Context => ({
      ...base,
      source,
      wants: registry.withNeeds(features),
    });
    const reader = registry.hooks("reader").find((each) => each.call((hook) => hook.accepts(source)));
    if (!reader) throw new PagewiseError("unsupported", "it is not a PDF, HTML or text file");
    const document = await reader.call((hook) => hook.open(context()));
    if (document.kind === "glyphs" && options.document !== undefined) {
      throw new PagewiseError("usage", "only an EDGAR submission has documents to choose from");
    }
    const pages =
      document.kind === "glyphs"
        ? new GlyphPages(document, reader, registry)
        : new TextPages(document, options.document, registry, context());
    return { options, registry, reporter, document, pages, context };
  } catch (error) {
    throw reporter.named(error);
  }
}
