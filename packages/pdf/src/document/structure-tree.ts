import type { Tag } from "@pagewise/core";
import { asDict, asList, asName, asNumber, objectNumber } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import type { Dict } from "../pdfjs/index.ts";

/** The tags of marked content by its id, for each page or form by its object number. */
export type TagIndex = Map<number, Map<number, Tag>>;

const BLOCK_TYPES = new Set(
  "P H H1 H2 H3 H4 H5 H6 Title LI TD TH Caption TOCI BlockQuote Note FENote BibEntry Figure Formula Code Artifact".split(
    " ",
  ),
);
/** Within another block, these run on in its line. */
const INLINE_TOO = new Set(["Code", "Formula", "Figure", "BibEntry"]);
/** A paragraph within one of these is that thing's text. */
const PARAGRAPH_HOLDERS = new Set(["LI", "TD", "TH", "Caption", "TOCI", "Note", "FENote", "Code"]);
const MAX_ROLE_STEPS = 8;

interface Visit {
  entry: unknown;
  page: number;
  block: { type: string; element: number } | undefined;
  /** The nearest element of any type, which stands in where no block holds the content. */
  parent: { type: string; element: number };
}

/** Walks the structure tree once, in logical order. Undefined for a file without one. */
export function readStructureTree(file: PdfFile, catalog: Dict): TagIndex | undefined {
  const root = asDict(catalog.get("StructTreeRoot"));
  if (!root) return undefined;
  const roles = asDict(root.get("RoleMap"));
  const index: TagIndex = new Map();
  const seen = new Set<number>();
  const pending: Visit[] = [{ entry: root, page: -1, block: undefined, parent: { type: "", element: 0 } }];
  let order = 0;
  let elements = 0;

  function record(id: number, owner: number, { block, parent }: Visit): void {
    const { type, element } = block ?? parent;
    if (!index.has(owner)) index.set(owner, new Map());
    index.get(owner)?.set(id, { type, element, order: type === "Artifact" ? -1 : order++ });
  }

  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const num = objectNumber(visit.entry);
    if (num >= 0 && seen.has(num)) continue;
    seen.add(num);
    const value = file.fetchOnce(visit.entry);
    if (typeof value === "number") record(value, visit.page, visit);
    const node = asDict(value);
    if (node) {
      const page = node.has("Pg") ? objectNumber(node.getRaw("Pg")) : visit.page;
      const id = asNumber(node.get("MCID"));
      if (id !== undefined) record(id, node.has("Stm") ? objectNumber(node.getRaw("Stm")) : page, visit);
      const parent = { type: standardType(asName(node.get("S")) ?? "", roles), element: ++elements };
      const block = startsBlock(parent.type, visit.block?.type) ? parent : visit.block;
      visit = { entry: node.getRaw("K"), page, block, parent };
    }
    const kids = node ? asList(visit.entry) : Array.isArray(value) ? value : [];
    for (let i = kids.length - 1; i >= 0; i--) {
      pending.push({ entry: kids[i], page: visit.page, block: visit.block, parent: visit.parent });
    }
  }
  return index;
}

function standardType(name: string, roles: Dict | undefined): string {
  let type = name;
  for (let step = 0; step < MAX_ROLE_STEPS && (type === "Title" || !BLOCK_TYPES.has(type)); step++) {
    const mapped = asName(roles?.get(type));
    if (mapped === undefined) break;
    type = mapped;
  }
  return type;
}

function startsBlock(type: string, within: string | undefined): boolean {
  if (!BLOCK_TYPES.has(type)) return false;
  return within === undefined || !(INLINE_TOO.has(type) || (type === "P" && PARAGRAPH_HOLDERS.has(within)));
}
