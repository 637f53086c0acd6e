import type { Box } from "@pagewise/core";

/** How many rows of text from the top and from the bottom may hold a page number. */
const EDGE_ROWS = 4;
/** No more lines than this are taken from one edge, however many cells a table there has. */
const LINES_PER_EDGE = 24;

export type Side = "top" | "bottom" | "left" | "right";

/** A line's place along an edge of its page: `depth` counts the rows of text that lie further out. */
export interface EdgePlace {
  side: Side;
  depth: number;
}

/** For each side: which numbers of a box are its outer and inner edge, and the inward direction. */
const SIDES = [
  { side: "bottom", outer: 3, inner: 1, inward: -1, rows: EDGE_ROWS },
  { side: "top", outer: 1, inner: 3, inward: 1, rows: EDGE_ROWS },
  { side: "left", outer: 0, inner: 2, inward: 1, rows: 1 },
  { side: "right", outer: 2, inner: 0, inward: -1, rows: 1 },
] as const;

/** The place of each of a page's lines that lies along an edge; a hole for the others. */
export function edgeDepths(boxes: readonly Box[]): (EdgePlace | undefined)[] {
  const places: (EdgePlace | undefined)[] = new Array(boxes.length);
  for (const { side, outer, inner, inward, rows } of SIDES) {
    const order = boxes.map((_, at) => at).sort((a, b) => inward * (boxes[a][outer] - boxes[b][outer]));
    let depth = -1;
    let rowEnd = Number.NEGATIVE_INFINITY;
    for (const at of order.slice(0, LINES_PER_EDGE)) {
      const box = boxes[at];
      if ((inward * (box[outer] + box[inner])) / 2 > rowEnd) {
        if (++depth === rows) break;
        rowEnd = inward * box[inner];
      }
      places[at] ??= { side, depth };
    }
  }
  return places;
}
