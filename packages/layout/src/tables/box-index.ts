import { type Box, overlapX, overlapY } from "@pagewise/core";

/** The height of a strip, in points. */
const STRIP = 64;
/** No page is taller than this many strips; what lies beyond shares the outermost. */
const MAX_STRIPS = 256;

function stripAt(y: number): number {
  return Math.max(-MAX_STRIPS, Math.min(MAX_STRIPS, Math.floor(y / STRIP)));
}

/** Boxes filed by height, so that a query meets only those near it. */
export class BoxIndex {
  readonly #strips = new Map<number, Box[]>();

  constructor(boxes: readonly Box[] = []) {
    for (const box of boxes) this.add(box);
  }

  add(box: Box): void {
    for (let strip = stripAt(box[1]); strip <= stripAt(box[3]); strip++) {
      if (!this.#strips.get(strip)?.push(box)) this.#strips.set(strip, [box]);
    }
  }

  /** The boxes that share more than `depth` of both width and height with `box`. */
  overlapping(box: Box, depth = 0): Box[] {
    const found = new Set<Box>();
    for (let strip = stripAt(box[1]); strip <= stripAt(box[3]); strip++) {
      for (const other of this.#strips.get(strip) ?? []) {
        if (overlapX(other, box) > depth && overlapY(other, box) > depth) found.add(other);
      }
    }
    return [...found];
  }
}
