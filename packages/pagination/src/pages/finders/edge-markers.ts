import type { Candidate, LineIndex, MarkerPosition } from "@pagewise/core";
import { edgePlaces } from "../edges.ts";
import { bareLabel } from "../labels.ts";
import { numbersIn, type Setting } from "../numbers.ts";
import { rulerOf } from "../ruler.ts";
import { MAX_MARKER_LINE, propose } from "./candidate.ts";

/** By setting, then by the number of rows between the number and the page's edge. */
const WEIGHTS: Record<Setting, readonly number[]> = {
  alone: [0.85, 0.55, 0.4, 0.3, 0.2, 0.2],
  named: [0.88, 0.8, 0.65, 0.5, 0.4, 0.4],
  outer: [0.45, 0.3, 0.15, 0.1],
  inner: [0.12, 0.05],
};
/** At the sides, and in a row of many pieces, a number is far more often a line number or a table's cell. */
const CELL_FACTOR = 0.35;
const MAX_FOOTER_PIECES = 4;
/** The share of the doubt that is left when the file declares the same label. */
const DECLARED_DOUBT = 0.7;

/** Numbers in the outermost lines of physical pages. */
export function findEdgeMarkers(index: LineIndex): Candidate[] {
  const { sheets } = index;
  if (!sheets) return [];
  const candidates: Candidate[] = [];
  const { firstLines } = rulerOf(index);
  for (let page = 0; page < sheets.sizes.length; page++) {
    const first = firstLines[page];
    const boxes = Array.from({ length: firstLines[page + 1] - first }, (_, at) => sheets.place(first + at).bbox);
    const declared = bareLabel(sheets.declaredLabels?.[page] ?? "");
    edgePlaces(boxes).forEach((place, at) => {
      if (!place || index.length[first + at] > MAX_MARKER_LINE) return;
      const position: MarkerPosition = boxes[at][1] < sheets.sizes[page].height / 2 ? "header" : "footer";
      const atSide = place.side === "left" || place.side === "right";
      const factor = atSide || place.rowSize > MAX_FOOTER_PIECES ? CELL_FACTOR : 1;
      for (const number of numbersIn(index.text(first + at))) {
        let weight = (WEIGHTS[number.setting][place.depth] ?? 0) * factor;
        if (weight === 0) continue;
        if (number.label.text === declared) weight /= weight + (1 - weight) * DECLARED_DOUBT;
        candidates.push(propose(number, first + at, position, weight, "edge-markers"));
      }
    });
  }
  return candidates;
}
