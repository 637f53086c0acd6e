import { type Box, type Link, type Matrix, type Reference, transformBox } from "@pagewise/core";
import { asDict, asList, asName, asText, boxAt, numbersAt } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import type { Dict } from "../pdfjs/index.ts";
import type { Destinations } from "./destinations.ts";
import { type PageSlot, pageDict } from "./page-tree.ts";

interface Anchor {
  /** In user space. */
  boxes: Box[];
  target: string | Reference;
}

const QUAD_LENGTH = 8;

/**
 * The links of the whole document. A page's targets depend on every other page's links, so all are
 * read at once, and any subset of pages gets the same numbers.
 */
export class LinkIndex {
  /** The pages that may have annotations other than links. */
  readonly annotated: Set<number> = new Set();
  private readonly anchors: Anchor[][];
  private readonly targets = new Map<number, Map<string, Reference>>();

  constructor(file: PdfFile, slots: readonly PageSlot[], destinations: () => Destinations) {
    this.anchors = slots.map((slot, page) => {
      file.trim();
      const { faults } = file;
      const anchors: Anchor[] = [];
      for (const entry of asList(pageDict(file, slot)?.get("Annots"))) {
        const link = asDict(file.fetchOnce(entry));
        if (!link || asName(link.get("Subtype")) !== "Link") {
          this.annotated.add(page);
          continue;
        }
        const target = urlOf(link) ?? this.referenceOf(link, destinations());
        if (target) anchors.push({ boxes: boxesOf(link), target });
      }
      if (file.faults > faults) this.annotated.add(page);
      return anchors;
    });
  }

  links(page: number, matrix: Matrix): Link[] {
    return this.anchors[page].flatMap(({ boxes, target }) => {
      const url = typeof target === "string" ? target : `#page-${target.page}-${target.idx}`;
      return boxes.map((box) => ({ bbox: transformBox(box, matrix), url }));
    });
  }

  refs(page: number): Reference[] {
    return [...(this.targets.get(page)?.values() ?? [])].map(({ idx, coord }) => ({ idx, page, coord: [...coord] }));
  }

  private referenceOf(link: Dict, destinations: Destinations): Reference | undefined {
    const destination = destinations.of(link);
    if (!destination) return undefined;
    const { page, x, y } = destination;
    const known = this.targets.get(page) ?? new Map<string, Reference>();
    const key = `${x ?? 0} ${y ?? 0}`;
    const reference = known.get(key) ?? { idx: known.size, page, coord: [x ?? 0, y ?? 0] };
    this.targets.set(page, known.set(key, reference));
    return reference;
  }
}

function urlOf(link: Dict): string | undefined {
  const uri = asDict(link.get("A"))?.get("URI");
  if (typeof uri !== "string") return undefined;
  const isUtf8 = /[\xc2-\xf4][\x80-\xbf]/.test(uri) && !/^[\xef\xfe\xff]/.test(uri);
  const url = asText(isUtf8 ? `\xef\xbb\xbf${uri}` : uri) ?? "";
  return url.replace(/[\t\n\r]/g, "").trim() || undefined;
}

/** A link that runs over several lines has a quadrilateral for each. */
function boxesOf(link: Dict): Box[] {
  const rect = boxAt(link, "Rect");
  const points = numbersAt(link, "QuadPoints");
  if (points.length < 2 * QUAD_LENGTH) return rect ? [rect] : [];
  const boxes: Box[] = [];
  for (let at = 0; at + QUAD_LENGTH <= points.length; at += QUAD_LENGTH) {
    const xs = [0, 2, 4, 6].map((i) => points[at + i]);
    const ys = [1, 3, 5, 7].map((i) => points[at + i]);
    boxes.push([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]);
  }
  return boxes;
}
