import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { numbersIn, type Setting } from "../numbers.ts";
import { MAX_MARKER_LINE, propose } from "./candidate.ts";

/** By setting, then by the number of lines between the number and the break. */
const WEIGHTS: Record<Setting, readonly number[]> = {
  alone: [0.92, 0.75, 0.65, 0.5],
  named: [0.88, 0.75, 0.65, 0.5],
  outer: [0.45, 0.3, 0.2],
  inner: [0.1],
};
const REACH = WEIGHTS.alone.length;
/** An `<hr>` also rules tables and sets off footnotes. */
const RULE_FACTOR = 0.8;
const TABLE_FACTOR = 0.85;
/** Headings and footnote marks open pages too, so a tie goes to the footer. */
const HEADER_FACTOR = 0.95;

/** Numbers in the lines just before and after page breaks and rules, and at the document's ends. */
export function findBreakMarkers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const candidates: Candidate[] = [];
  const edges = edgeStrengths(index);
  for (const [edge, strength] of edges) {
    for (const position of ["footer", "header"] as const) {
      for (let depth = 0; depth < REACH; depth++) {
        const line = position === "footer" ? edge - 1 - depth : edge + depth;
        if (line < 0 || line >= index.count || index.length[line] > MAX_MARKER_LINE) break;
        const inTable = index.hints[line] & Hint.table;
        const factor = strength * (inTable ? TABLE_FACTOR : 1) * (position === "header" ? HEADER_FACTOR : 1);
        for (const number of numbersIn(index.text(line))) {
          const weight = WEIGHTS[number.setting][depth];
          if (weight) candidates.push(propose(number, line, position, weight * factor, "break-markers"));
        }
        if ((edges.get(position === "footer" ? line : line + 1) ?? 0) >= strength) break;
      }
    }
  }
  return candidates;
}

/** The lines that may start a page, each with how surely it does. */
function edgeStrengths({ breaks, count }: LineIndex): Map<number, number> {
  const edges = new Map<number, number>([[0, RULE_FACTOR]]);
  let atEnd = RULE_FACTOR;
  for (const { line, hint } of breaks) {
    if (hint === Hint.pageBreak) atEnd = 1;
    if (hint === Hint.pageBreak || !edges.has(line)) edges.set(line, hint === Hint.pageBreak ? 1 : RULE_FACTOR);
  }
  return edges.set(count, atEnd);
}
