import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { numbersIn, type PrintedNumber } from "../numbers.ts";
import { statesItsPages } from "../ruler.ts";
import { propose } from "./candidate.ts";

/** Long enough for `Page 123 of 456`. */
const MAX_LONE_LINE = 18;
/** Long enough for a footer that spans a page of plain text. */
const MAX_WORDED_LINE = 100;
/** `dressed` is for `- 12 -` and `Page 12`, which are hardly ever anything else. */
const WEIGHTS = { dressed: 0.65, centred: 0.5, named: 0.5, bare: 0.4, outer: 0.2 };
/** In columns of plain text. */
const MIN_CENTRED_INDENT = 25;
/** For a table's cell, a heading, or a line of a paragraph. */
const CONTENT_FACTOR = 0.5;
/** A line this short between two others is one of a column of figures. */
const MAX_FIGURE = 7;

/**
 * Numbers on a line of their own, wherever they are. Where few page breaks are stated, also the
 * numbers in short lines that stand apart, as a footer with a title does.
 */
export function findLoneNumbers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const { count, length, hints } = index;
  const longest = statesItsPages(index) ? MAX_LONE_LINE : MAX_WORDED_LINE;
  const candidates: Candidate[] = [];
  for (let line = 0; line < count; line++) {
    if (length[line] > longest) continue;
    const apart = (hints[line] & (line + 1 < count ? hints[line + 1] : Hint.blockStart) & Hint.blockStart) !== 0;
    if (length[line] > MAX_LONE_LINE && !apart) continue;
    if (line > 0 && Math.max(length[line - 1], length[line], length[line + 1]) <= MAX_FIGURE) continue;
    const isContent = !apart || hints[line] & (Hint.table | Hint.heading);
    for (const number of numbersIn(index.text(line))) {
      if (number.setting === "inner" || (number.setting === "outer" && longest === MAX_LONE_LINE)) continue;
      const weight = weightOf(number, line, index) * (isContent ? CONTENT_FACTOR : 1);
      candidates.push(propose(number, line, "footer", weight, "lone-numbers"));
    }
  }
  return candidates;
}

function weightOf({ setting, template }: PrintedNumber, line: number, index: LineIndex): number {
  if (setting !== "alone") return setting === "named" ? WEIGHTS.named : WEIGHTS.outer;
  if (template !== "#" && /^-.*-$|\p{L}/u.test(template)) return WEIGHTS.dressed;
  const isCentred = index.hints[line] & Hint.centred || index.style(line).indent >= MIN_CENTRED_INDENT;
  return isCentred && !(index.hints[line] & Hint.bold) ? WEIGHTS.centred : WEIGHTS.bare;
}
