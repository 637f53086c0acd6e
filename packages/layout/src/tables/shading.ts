import type { Box } from "@pagewise/core";
import { gather, runsOf, sortBy } from "../arrays.ts";
import type { Rule } from "./rules.ts";

/** Fills that are this close, in points, show no seam. */
const SEAM = 0.25;
/** More fills than this make a picture, not shaded cells. */
const MAX_FILLS = 5000;
/** How many fills back the one that holds a fill is looked for: it is painted shortly before. */
const LOOK_BACK = 24;

function holds(outer: Box, inner: Box): boolean {
  return (
    outer[0] <= inner[0] + SEAM &&
    outer[1] <= inner[1] + SEAM &&
    outer[2] >= inner[2] - SEAM &&
    outer[3] >= inner[3] - SEAM
  );
}

/** Word processors paint a shaded cell, then each of its lines again. */
function withoutRepaints(fills: readonly Box[], maxHeight: number): Box[] {
  const kept: Box[] = [];
  for (const fill of fills) {
    if (fill[3] - fill[1] > maxHeight) continue;
    if (!kept.slice(-LOOK_BACK).some((outer) => holds(outer, fill))) kept.push(fill);
  }
  return kept;
}

/** The upper and lower edges of shaded areas up to `maxHeight` high, as horizontal rules. */
export function shadingEdges(fills: readonly Box[], maxHeight: number): Rule[] {
  if (fills.length > MAX_FILLS) return [];
  const corners = gather(withoutRepaints(fills, maxHeight), ([x1, y1, x2, y2]) => [
    { x: x1, y: y1, step: 1 },
    { x: x2, y: y1, step: -1 },
    { x: x1, y: y2, step: -1 },
    { x: x2, y: y2, step: 1 },
  ]);
  sortBy(corners, (each) => each.y);
  const edges: Rule[] = [];
  for (const level of runsOf(corners, (corner, _, first) => corner.y - first.y <= SEAM)) {
    sortBy(level, (each) => each.x);
    // Where one fill ends and another starts, they cancel out.
    let balance = 0;
    level.forEach(({ x, step }, i) => {
      if (balance !== 0 && x - level[i - 1].x > 2 * SEAM) edges.push({ at: level[0].y, from: level[i - 1].x, to: x });
      balance += step;
    });
  }
  return edges;
}
