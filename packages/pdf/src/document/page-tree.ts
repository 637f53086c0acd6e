import { limitError } from "@pagewise/core";
import { findWord } from "../file/bytes.ts";
import { asDict, asList, asName, asNumber, asStream, objectNumber } from "../file/objects.ts";
import { findDicts, type OpenFile } from "../file/open-file.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { Dict, Ref } from "../pdfjs/index.ts";

/** A page's place in the document. */
export interface PageSlot {
  /** A reference or dictionary; undefined if the page is lost. */
  page: unknown;
  /** The tree node that lists it, for pages that do not name their parent. */
  parent: Dict | undefined;
}

export interface PageList {
  slots: PageSlot[];
  /** False if the tree is so broken that pages may be missing without a place. */
  complete: boolean;
}

/** In a longer document, a node that counts as many pages as it has kids is believed without reading them. */
const SHORT_DOCUMENT = 32;
/** A lost page takes no room in the file, but it once did: this bounds how many a count can claim. */
const MAX_LOST_PAGES = 100_000;

/** The pages in order. Lost ones keep their places, and pages that a broken tree no longer lists fill them. */
export function listPages({ file, catalog, truncated }: OpenFile): PageList {
  const slots: PageSlot[] = [];
  const seen = new Set<unknown>();
  const { faults } = file;
  const total = asNumber(asDict(catalog.get("Pages"))?.get("Count")) ?? 0;
  const isLazy = !truncated && total > SHORT_DOCUMENT;

  function visit(entry: unknown, parent: Dict | undefined, depth: number): void {
    if (depth > file.limits.nesting) throw limitError("nesting", file.limits, "the page tree");
    const node = asDict(file.fetchIfRef(entry));
    if (!node || !isBranch(node)) {
      if (entry) slots.push({ page: node && entry, parent });
      return;
    }
    const identity = entry instanceof Ref ? entry.num : entry;
    if (seen.has(identity)) return;
    seen.add(identity);
    const kids = asList(node.get("Kids"));
    const count = asNumber(node.get("Count")) ?? 0;
    const first = slots.length;
    for (const kid of kids) {
      if (isLazy && count === kids.length) slots.push({ page: kid, parent: node });
      else visit(kid, node, depth + 1);
    }
    // A lost kid may have been a branch, which stood for as many pages as are now missing.
    const missing = Math.min(count - (slots.length - first), MAX_LOST_PAGES - slots.length);
    let lost = missing > 0 ? slots.length - 1 : -1;
    while (lost >= first && slots[lost].page) lost--;
    if (lost < first) return;
    const later = slots.splice(lost);
    for (let i = 0; i < missing; i++) slots.push({ page: undefined, parent: node });
    for (const slot of later) slots.push(slot);
  }

  if (asDict(catalog.get("Pages"))) visit(catalog.getRaw("Pages"), undefined, 0);
  const isBroken = slots.length === 0 || file.faults > faults || slots.some((slot) => !slot.page);
  if (isBroken) adoptOrphans(file, slots);
  const complete = !isBroken || (total > 0 && slots.length >= total);
  return { slots: slots.length === 0 && truncated ? looseContents(file) : slots, complete };
}

/** The dictionary of a page, or undefined if it is lost. */
export function pageDict(file: PdfFile, slot: PageSlot): Dict | undefined {
  let node = asDict(file.fetchIfRef(slot.page));
  // A kid that was taken for a page unread may be a branch over one page.
  for (let depth = 0; node && isBranch(node) && depth < file.limits.nesting; depth++) {
    node = asDict(asList(node.getArray("Kids"))[0]);
  }
  return node;
}

/** Page positions by object number. */
export function pagePositions(slots: readonly PageSlot[]): Map<number, number> {
  const positions = new Map(slots.map((slot, position) => [objectNumber(slot.page), position]));
  positions.delete(-1);
  return positions;
}

function isBranch(node: Dict): boolean {
  const type = asName(node.get("Type"));
  return type !== "Page" && (node.has("Kids") || (type === "Pages" && !node.has("Contents")));
}

function adoptOrphans(file: PdfFile, slots: PageSlot[]): void {
  const listed = pagePositions(slots);
  // A page whose parent is whole and does not list it was deleted.
  const isOrphan = (dict: Dict): boolean =>
    asName(dict.get("Type")) === "Page" && (listed.size === 0 || !hasWholeAncestors(file, dict));
  const orphans = findDicts(file, isOrphan).filter((ref) => !listed.has(ref.num));
  let next = 0;
  for (const slot of slots) if (!slot.page) slot.page = orphans[next++];
  for (const page of orphans.slice(next)) slots.push({ page, parent: undefined });
}

function hasWholeAncestors(file: PdfFile, page: Dict): boolean {
  const { faults } = file;
  let node: Dict | undefined = page;
  for (let depth = 0; node?.has("Parent") && depth < file.limits.nesting; depth++) node = asDict(node.get("Parent"));
  return node !== undefined && file.faults === faults;
}

/** Writers that put the page objects last leave only content streams in a file that is cut short. */
function looseContents(file: PdfFile): PageSlot[] {
  const slots: PageSlot[] = [];
  for (const num of file.foundEntries().keys()) {
    file.trim();
    const ref = new Ref(num, 0);
    const stream = asStream(file.fetch(ref));
    if (!stream || ["Type", "Subtype", "Length1", "N"].some((key) => stream.dict.has(key))) continue;
    const content = file.data(stream);
    if (!["BT", " Tf"].every((word) => findWord(content, word) >= 0)) continue;
    const page = new Dict(file);
    page.set("Contents", ref);
    slots.push({ page, parent: undefined });
  }
  return slots;
}
