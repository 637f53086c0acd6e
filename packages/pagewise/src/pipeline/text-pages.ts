import {
  type ByteRange,
  type Context,
  type MappedPage,
  NO_BOX,
  type Page,
  type PageMap,
  PagewiseError,
  type Registry,
  type TextDocument,
  type TextPart,
} from "@pagewise/core";
import { mapPages } from "@pagewise/pagination";
import { markContentsLinks } from "./contents-links.ts";
import { markPageNumber } from "./page-number-block.ts";

export interface TextPage extends ByteRange {
  part: TextPart;
  mapped: MappedPage;
}

/** The pages that the page map cuts flowing text into. A part is mapped only once it is reached. */
export class TextPages {
  readonly kind = "text";
  /** The document that page maps and sections use. Its pages come first. */
  readonly main: TextPart;
  readonly #parts: readonly TextPart[];
  readonly #map: (part: TextPart) => PageMap;
  readonly #maps: PageMap[] = [];

  constructor(document: TextDocument, chosen: number | string | undefined, registry: Registry, context: Context) {
    this.#parts = chosen === undefined ? document.parts : [choosePart(document.parts, String(chosen))];
    this.main = this.#parts[0];
    this.#map = (part) => mapPages(part.lineIndex(), registry, context);
  }

  pageMap(): PageMap {
    return this.#mapOf(0);
  }

  count(): number {
    return this.#parts.reduce((sum, _, part) => sum + this.#mapOf(part).pages.length, 0);
  }

  at(position: number): TextPage {
    let part = 0;
    let within = position;
    while (within >= this.#mapOf(part).pages.length) within -= this.#mapOf(part++).pages.length;
    const mapped = this.#mapOf(part).pages[within];
    return { part: this.#parts[part], mapped, start: mapped.start ?? 0, end: mapped.end ?? 0 };
  }

  #mapOf(part: number): PageMap {
    this.#maps[part] ??= this.#map(this.#parts[part]);
    return this.#maps[part];
  }

  async read(position: number, context: Context): Promise<Page> {
    const { part, mapped, start, end } = this.at(position);
    const page: Page = {
      page: position,
      bbox: NO_BOX,
      width: 0,
      height: 0,
      rotation: 0,
      blocks: part.blocks({ start, end }),
      refs: [],
      flags: [],
      label: mapped.label,
      start,
      end,
    };
    if (part.type) page.document = part.type;
    if (!context.wants.has("furniture")) return page;
    if (mapped.marker) markPageNumber(page, mapped.marker, context);
    markContentsLinks(page, part.lineIndex());
    return page;
  }
}

function choosePart(parts: readonly TextPart[], chosen: string): TextPart {
  const bySequence = parts.filter((part) => String(part.sequence) === chosen);
  const found =
    bySequence.length > 0 ? bySequence : parts.filter((part) => part.type.toUpperCase() === chosen.toUpperCase());
  if (found.length === 1) return found[0];
  const candidates = (found.length > 0 ? found : parts).map((part) => `${part.sequence} ${part.type}`.trim());
  const problem = found.length > 0 ? `several documents are of type ${chosen}` : `there is no text document ${chosen}`;
  const reason = `${problem}; choose by number from: ${candidates.join(", ")}`;
  throw new PagewiseError(found.length > 0 ? "ambiguous" : "not-found", reason, { candidates });
}
