import type { Metadata, OutlineEntry, Page, PageMap } from "@pagewise/core";
import type { Input, Options, OutputOptions, Selection } from "./options.ts";
import { collect } from "./pipeline/collections.ts";
import { streamOutput, streamPages } from "./pipeline/jobs.ts";
import { pageMapOf } from "./pipeline/page-index.ts";
import { select } from "./pipeline/selection.ts";
import { openSession, type Session } from "./pipeline/session.ts";

/** An opened input. It holds no file or thread between calls, so there is nothing to close. */
export class Document {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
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
  pages(selection: Selection = this.#session.options): AsyncGenerator<Page> {
    return this.#session.reporter.guardStream(selectedPages(this.#session, selection));
  }

  /** The formatted document, piece by piece. */
  stream(options: Selection & OutputOptions = {}): AsyncGenerator<string> {
    return this.#session.reporter.guardStream(selectedOutput(this.#session, options));
  }

  convert(options: Selection & OutputOptions = {}): Promise<string> {
    return this.#session.reporter.guard(async () => (await collect(selectedOutput(this.#session, options))).join(""));
  }

  pageMap(): Promise<PageMap> {
    return this.#session.reporter.guard(() => pageMapOf(this.#session));
  }

  /** The pages printed `first` to `last`, both included: their text, or with `raw` their source lines. */
  printed(
    first: number | string,
    last: number | string = first,
    options: OutputOptions & Pick<Selection, "run"> = {},
  ): Promise<string> {
    return this.convert({ ...options, pages: undefined, printed: `${first}..${last}` });
  }
}

export async function open(input: Input, options: Options = {}): Promise<Document> {
  return new Document(await openSession(input, options));
}

export async function* selectedPages(session: Session, selection: Selection): AsyncGenerator<Page> {
  yield* streamPages(session, await select(session, selection), ["links"]);
}

async function* selectedOutput(session: Session, overrides: Selection & OutputOptions): AsyncGenerator<string> {
  const options = { ...session.options, ...overrides };
  yield* streamOutput(session, await select(session, options), options);
}
