import type { Metadata, OutlineEntry, Page, PageMap, Source } from "@pagewise/core";
import { checkOptions, type Input, type Options, type OutputOptions, type Selection } from "./options.ts";
import { inBlocks } from "./pipeline/byte-blocks.ts";
import { collect } from "./pipeline/collections.ts";
import { streamOutput, streamPages } from "./pipeline/jobs.ts";
import { type PageMapTrace, pageMapOf, tracePageMap } from "./pipeline/page-index.ts";
import { select } from "./pipeline/selection.ts";
import { openSession, type Session } from "./pipeline/session.ts";
import { type Section, type SectionOptions, sectionOf, type TocEntry, type TocOptions, tocOf } from "./sections.ts";

/** An opened input. It holds no file or thread between calls, so there is nothing to close. */
export class Document {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The input's name and uncompressed bytes. */
  get source(): Source {
    return this.#session.context().source;
  }

  get pageCount(): number {
    return this.#session.pages.count();
  }

  get metadata(): Metadata {
    return this.#session.document.metadata();
  }

  /** A PDF's bookmarks. */
  get outline(): OutlineEntry[] {
    const { document } = this.#session;
    return document.kind === "glyphs" ? document.outline() : [];
  }

  /** The model, one page at a time. */
  async *pages(selection: Selection = this.#session.options): AsyncGenerator<Page> {
    checkOptions(selection);
    const positions = await select(this.#session, selection);
    yield* this.#session.reporter.guardStream(streamPages(this.#session, positions, ["links"]), positions);
  }

  /** The formatted document in UTF-8, block by block. */
  async *stream(overrides: Selection & OutputOptions = {}): AsyncGenerator<Uint8Array> {
    const options = this.#optionsWith(overrides);
    const positions = await select(this.#session, options);
    const blocks = inBlocks(streamOutput(this.#session, positions, options, "bytes"));
    yield* this.#session.reporter.guardStream(blocks, positions);
  }

  async convert(overrides: Selection & OutputOptions = {}): Promise<string> {
    const options = this.#optionsWith(overrides);
    const positions = await select(this.#session, options);
    const pieces = streamOutput(this.#session, positions, options, "text");
    return this.#session.reporter.guard(async () => (await collect(pieces)).join(""), positions);
  }

  pageMap(): Promise<PageMap> {
    return this.#session.reporter.guard(() => pageMapOf(this.#session));
  }

  /** The page map with its workings: every candidate, and the chains chosen from them. */
  tracePageMap(): Promise<PageMapTrace> {
    return this.#session.reporter.guard(() => tracePageMap(this.#session));
  }

  /** The pages printed `first` to `last`, both included: their text, or with `raw` their source lines. */
  printed(
    first: number | string,
    last: number | string = first,
    options: OutputOptions & Pick<Selection, "run"> = {},
  ): Promise<string> {
    return this.convert({ ...options, printed: `${first}..${last}` });
  }

  /** The contents, each entry at the place where it really starts. */
  toc(options: TocOptions = {}): Promise<TocEntry[]> {
    return this.#session.reporter.guard(() => tocOf(this.#session, options));
  }

  /** The section that an Item or a title names, without running heads and page numbers. */
  section(query: string, options: SectionOptions = {}): Promise<Section> {
    return this.#session.reporter.guard(() => sectionOf(this.#session, query, options));
  }

  /** A call's choice of pages replaces the one that the document was opened with, of whichever kind. */
  #optionsWith(overrides: Selection & OutputOptions): Options {
    checkOptions(overrides);
    const { pages, printed, run, ...rest } = this.#session.options;
    if (overrides.pages !== undefined) return { ...rest, ...overrides };
    return { ...rest, run, ...(overrides.printed === undefined && { pages, printed }), ...overrides };
  }
}

export async function open(input: Input, options: Options = {}): Promise<Document> {
  return new Document(await openSession(input, options));
}
