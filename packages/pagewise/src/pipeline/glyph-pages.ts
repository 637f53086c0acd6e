import {
  type Context,
  type Contribution,
  type GlyphDocument,
  type GlyphPass,
  isWanted,
  type Page,
  PagewiseError,
  type Reader,
  type Registry,
  type Segmenter,
} from "@pagewise/core";

/** The physical pages of a document, segmented. */
export class GlyphPages {
  readonly kind = "glyphs";
  readonly document: GlyphDocument;
  readonly #reader: Contribution<Reader>;
  readonly #passes: Contribution<GlyphPass>[];
  readonly #segmenter: Contribution<Segmenter>;
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor(document: GlyphDocument, reader: Contribution<Reader>, registry: Registry) {
    const segmenter = registry.hooks("segmenter").at(-1);
    if (!segmenter) throw new PagewiseError("usage", "no segmenter is left among the plugins; add one");
    this.document = document;
    this.#reader = reader;
    this.#passes = registry.hooks("glyphPass");
    this.#segmenter = segmenter;
  }

  count(): number {
    return this.document.pageCount;
  }

  /** Reads take turns, because the reader has one glyph buffer and callers may run jobs side by side. */
  read(position: number, context: Context): Promise<Page> {
    const work = (): Promise<Page> => this.#segment(position, context);
    const page = this.#lastRead.then(work, work);
    this.#lastRead = page;
    return page;
  }

  async #segment(position: number, context: Context): Promise<Page> {
    const glyphPage = await this.#reader.call(() => this.document.readPage(position, context));
    for (const pass of this.#passes) {
      if (isWanted(pass.plugin, context.wants)) pass.call((run) => run(glyphPage, context));
    }
    const blocks = this.#segmenter.call((segment) => segment(glyphPage, context));
    const { width, height, rotation, refs, flags, drawings } = glyphPage;
    const page: Page = { page: position, bbox: [0, 0, width, height], width, height, rotation, blocks, refs, flags };
    if (drawings) page.drawings = drawings;
    return page;
  }
}
