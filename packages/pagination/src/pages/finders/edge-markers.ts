import { type Box, type Candidate, type LineIndex, overlapX, type Sheets } from "@pagewise/core";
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
/** At the sides, in a row of many pieces or in huge type, a number is far more often a line's, a cell's or a chapter's. */
const CONTENT_FACTOR = 0.35;
/** As a share of the page's height. */
const MIN_TITLE_SIZE = 0.04;
const MAX_FOOTER_PIECES = 4;
/** The share of the odds against a number that is left when the file declares the same label. */
const DECLARED_DOUBT = 0.7;
/** Line numbers and numbered rows lie no further apart than this many times their height. */
const MAX_COLUMN_STEP = 4;

/** Numbers in the outermost lines of physical pages. */
export function findEdgeMarkers(index: LineIndex): Candidate[] {
  const { sheets } = index;
  if (!sheets) return [];
  return sheets.sizes.flatMap((_, page) => withoutColumns(markersOn(page, index, sheets), sheets));
}

function markersOn(page: number, index: LineIndex, sheets: Sheets): Candidate[] {
  const { firstLines } = rulerOf(index);
  const first = firstLines[page];
  const boxes = Array.from({ length: firstLines[page + 1] - first }, (_, at) => sheets.place(first + at).bbox);
  const { height } = sheets.sizes[page];
  const declared = bareLabel(sheets.declaredLabels?.[page] ?? "");
  const candidates: Candidate[] = [];
  edgePlaces(boxes).forEach((place, at) => {
    if (!place || index.length[first + at] > MAX_MARKER_LINE) return;
    const position = boxes[at][1] < height / 2 ? "header" : "footer";
    const mayBeCell = place.side === "left" || place.side === "right" || place.rowSize > MAX_FOOTER_PIECES;
    const isTitle = position === "header" && index.style(first + at).size > MIN_TITLE_SIZE * height;
    for (const number of numbersIn(index.text(first + at))) {
      let weight = (WEIGHTS[number.setting][place.depth] ?? 0) * (mayBeCell || isTitle ? CONTENT_FACTOR : 1);
      // Slides titled "Example 1" and "Example 2" keep step with the pages.
      if (weight === 0 || (isTitle && (number.setting === "outer" || number.setting === "inner"))) continue;
      if (number.label.text === declared) weight /= weight + (1 - weight) * DECLARED_DOUBT;
      candidates.push(propose(number, first + at, position, weight, "edge-markers"));
    }
  });
  return candidates;
}

/** Leaves out bare numbers that count down the page in a column of three or more, as a bill's line numbers do. */
function withoutColumns(candidates: Candidate[], sheets: Sheets): Candidate[] {
  const bare = candidates.filter(({ template }) => template === "#");
  const follows = (upper: Candidate, lower: Candidate): boolean =>
    lower.label.value === upper.label.value + 1 &&
    isJustBelow(sheets.place(upper.line).bbox, sheets.place(lower.line).bbox);
  const inColumns = new Set<Candidate>();
  for (const middle of bare) {
    const above = bare.find((other) => follows(other, middle));
    const below = bare.find((other) => follows(middle, other));
    if (above && below) inColumns.add(above).add(middle).add(below);
  }
  return candidates.filter((candidate) => !inColumns.has(candidate));
}

function isJustBelow(upper: Box, lower: Box): boolean {
  const step = lower[1] - upper[1];
  return overlapX(upper, lower) > 0 && step > 0 && step <= MAX_COLUMN_STEP * (upper[3] - upper[1]);
}
