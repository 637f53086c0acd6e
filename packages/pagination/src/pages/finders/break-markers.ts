import { type Candidate, Hint, type LineIndex, type MarkerPosition } from "@pagewise/core";
import { numbersIn, type Setting } from "../numbers.ts";
import { isOnStatedPage } from "../ruler.ts";
import { MAX_LONE_LINE, MAX_MARKER_LINE, propose } from "./candidate.ts";

/** By setting, then by the number of lines between the number and the break. */
const WEIGHTS: Record<Setting, readonly number[]> = {
  alone: [0.92, 0.75, 0.65, 0.5],
  named: [0.88, 0.75, 0.65, 0.5],
  outer: [0.45, 0.3, 0.2],
  inner: [0.1],
};
const REACH = WEIGHTS.alone.length;
/** An `<hr>` also rules tables and sets off footnotes. */
const RULE_STRENGTH = 0.8;
const TABLE_FACTOR = 0.85;
/** Headings and footnote marks open pages too, so a tie goes to the footer. */
const HEADER_FACTOR = 0.95;

/** A line that may start a page, and how surely it does. */
interface Edge {
  line: number;
  strength: number;
}

/** Numbers in the lines just before and after page breaks and rules, and at the document's ends. */
export function findBreakMarkers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const candidates: Candidate[] = [];
  const edges = edgesOf(index);
  let expected = -1;
  let longest = MAX_MARKER_LINE;
  const look = (line: number, depth: number, position: MarkerPosition, strength: number): void => {
    // A chapter's number, as the heading that opens its page, keeps step with the breaks too.
    if (index.length[line] > longest || (position === "header" && index.hints[line] & Hint.heading)) return;
    const factor = strength * (index.hints[line] & Hint.table ? TABLE_FACTOR : 1);
    for (const number of numbersIn(index.text(line))) {
      // `7.` opens a list's item anywhere but on a page's last line.
      const isDotted = position === "footer" && depth === 0 && number.before === "" && number.after === ".";
      const weight = WEIGHTS[isDotted ? "alone" : number.setting][depth];
      if (weight) candidates.push(propose(number, line, position, weight * factor, "break-markers"));
      if (number.setting !== "alone" || depth > 0) continue;
      // With the next number in hand, decoding the sentences and table rows around it is wasted work.
      if (number.label.value === expected) longest = MAX_LONE_LINE;
      expected = number.label.value + 1;
    }
  };
  edges.forEach(({ line, strength }, at) => {
    longest = MAX_MARKER_LINE;
    const [earlier, later] = [edges[at - 1], edges[at + 1]];
    const first = Math.max(line - REACH, earlier?.strength >= strength ? earlier.line : 0);
    for (let above = line - 1; above >= first && index.length[above] <= MAX_MARKER_LINE; above--) {
      look(above, line - 1 - above, "footer", strength);
    }
    // A page's last line is better read as the footer before the next edge.
    const end = Math.min(line + REACH, later?.strength >= strength ? later.line - 1 : index.count);
    for (let below = line; below < end && index.length[below] <= MAX_MARKER_LINE; below++) {
      look(below, below - line, "header", strength * HEADER_FACTOR);
    }
  });
  return candidates;
}

function edgesOf(index: LineIndex): Edge[] {
  const edges: Edge[] = [{ line: 0, strength: RULE_STRENGTH }];
  const add = (line: number, strength: number): void => {
    const last = edges[edges.length - 1];
    if (last.line === line) last.strength = Math.max(last.strength, strength);
    else edges.push({ line, strength });
  };
  for (const { line, hint } of index.breaks) {
    if (hint === Hint.pageBreak) add(line, 1);
    else if (!isOnStatedPage(index, line)) add(line, RULE_STRENGTH);
  }
  add(index.count, edges.some(({ strength }) => strength === 1) ? 1 : RULE_STRENGTH);
  return edges;
}
