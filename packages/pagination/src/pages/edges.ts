import type { Box } from "@pagewise/core";

/** How many rows of text from the top and from the bottom may hold a page number. */
const EDGE_ROWS = 6;
/** The row that takes an edge past this many lines is a table's, and is left out. */
const LINES_PER_EDGE = 32;
/** A number at the side stands nearly alone there; more lines than this are the body's. */
const LINES_PER_MARGIN = 4;

export type Side = "top" | "bottom" | "left" | "right";

/** A line's place along an edge of its page: `depth` counts the rows of text that lie further out. */
export interface EdgePlace {
  side: Side;
  depth: number;
  /** How many lines its row has. */
  rowSize: number;
}

/** For each side: which numbers of a box are its outer and inner edge, and the inward direction. */
const SIDES = [
  { side: "bottom", outer: 3, inner: 1, inward: -1, rows: EDGE_ROWS, most: LINES_PER_EDGE },
  { side: "top", outer: 1, inner: 3, inward: 1, rows: EDGE_ROWS, most: LINES_PER_EDGE },
  { side: "left", outer: 0, inner: 2, inward: 1, rows: 1, most: LINES_PER_MARGIN },
  { side: "right", outer: 2, inner: 0, inward: -1, rows: 1, most: LINES_PER_MARGIN },
] as const;

/** The place of each of a page's lines that lies along an edge; a hole for the others. */
export function edgePlaces(boxes: readonly Box[]): (EdgePlace | undefined)[] {
  const places: (EdgePlace | undefined)[] = new Array(boxes.length);
  for (const { side, outer, inner, inward, rows, most } of SIDES) {
    const order = boxes.map((_, at) => at).sort((a, b) => inward * (boxes[a][outer] - boxes[b][outer]));
    const depths: number[] = [];
    let depth = -1;
    let rowEnd = Number.NEGATIVE_INFINITY;
    for (const at of order.slice(0, most + 1)) {
      const box = boxes[at];
      if ((inward * (box[outer] + box[inner])) / 2 > rowEnd) {
        if (++depth === rows) break;
        rowEnd = inward * box[inner];
      }
      depths.push(depth);
    }
    const crowded = depths[most];
    depths.forEach((depth, rank) => {
      const rowSize = depths.lastIndexOf(depth) - depths.indexOf(depth) + 1;
      const known = places[order[rank]];
      // On a page of few lines, the header is also one of the last rows.
      const isBetter = !known || (side === "top" && depth < known.depth);
      if (depth !== crowded && isBetter) places[order[rank]] = { side, depth, rowSize };
    });
  }
  return places;
}
