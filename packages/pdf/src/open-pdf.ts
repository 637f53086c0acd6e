import {
  type Context,
  createContext,
  type Diagnostic,
  type GlyphDocument,
  PagewiseError,
  type ReadOptions,
} from "@pagewise/core";
import { Workspace } from "./content/workspace.ts";
import { readMetadata, readOutline, readPageLabels } from "./document/catalog.ts";
import { Destinations } from "./document/destinations.ts";
import { hiddenLayerTest } from "./document/layers.ts";
import { LinkIndex } from "./document/links.ts";
import { listPages } from "./document/page-tree.ts";
import { type DocumentParts, readPage } from "./document/read-page.ts";
import { readStructureTree } from "./document/structure-tree.ts";
import { findHeader } from "./file/header.ts";
import { type OpenFile, openFile } from "./file/open-file.ts";
import { whenLoaded } from "./on-demand.ts";

/** Opens a PDF without the `pagewise` pipeline. The bytes are read as pages are, and never changed. */
export function openPdf(bytes: Uint8Array, options: ReadOptions = {}): Promise<GlyphDocument> {
  return openSource(createContext({ source: { name: "<bytes>", bytes }, options }));
}

export async function openSource(context: Context): Promise<GlyphDocument> {
  const { bytes } = context.source;
  const header = findHeader(bytes);
  const start = Math.max(0, header);
  // A plain view, not a Buffer, keeps the scanners monomorphic.
  const opened = await openFile(new Uint8Array(bytes.buffer, bytes.byteOffset + start, bytes.length - start), context);
  const { file, trailer, catalog, truncated } = opened;
  const { slots, complete } = listPages(opened);
  if (slots.length === 0) throw refusal(opened, header >= 0);
  const damage = fileDamage(opened, complete);
  if (damage) context.report(damage);

  const destinations = once(() => new Destinations(file, catalog, slots));
  const parts: DocumentParts = {
    space: new Workspace(file),
    catalog,
    slots,
    truncated,
    isHidden: hiddenLayerTest(file, catalog),
    links: once(() => new LinkIndex(file, slots, destinations)),
    tags: once(() => readStructureTree(file, catalog)),
  };
  return {
    kind: "glyphs",
    pageCount: slots.length,
    metadata: () => readMetadata(trailer),
    outline: () => readOutline(file, catalog, destinations()),
    pageLabels: () => readPageLabels(file, catalog, slots.length),
    async readPage(position, pageContext) {
      if (!slots[position]) {
        throw new PagewiseError("not-found", `there is no page ${position}; the pages are 0-${slots.length - 1}`);
      }
      const { page, diagnostics } = await whenLoaded(() => readPage(parts, position, pageContext));
      for (const diagnostic of diagnostics) pageContext.report(diagnostic);
      return page;
    },
  };
}

function refusal({ file, catalog }: OpenFile, hasHeader: boolean): PagewiseError {
  if (file.bytes.length === 0) return new PagewiseError("unsupported", "the file is empty");
  if (!hasHeader) return new PagewiseError("unsupported", "the file is not a PDF: it has no %PDF- header");
  const reason = catalog.get("Pages") ? "the PDF has no pages" : "the PDF is too damaged to read: no page is left";
  return new PagewiseError("damaged", reason);
}

/** Each page that has a place tells of its own losses; this is what none of them can know. */
function fileDamage({ truncated, lostUpdate }: OpenFile, hasAllPages: boolean): Diagnostic | undefined {
  const code = truncated ? "truncated-file" : "damaged-file";
  const state = truncated ? "the file is cut short" : "the file is damaged";
  if (lostUpdate) return { severity: "loss", code, message: `${state}, and its latest changes are lost` };
  if (!hasAllPages)
    return { severity: "loss", code, message: `${state} and its list of pages is broken, so some may be missing` };
  return truncated ? { severity: "warning", code, message: state } : undefined;
}

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
