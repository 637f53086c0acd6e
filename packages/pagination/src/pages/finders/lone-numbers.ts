import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { numbersIn, type PrintedNumber } from "../numbers.ts";
import { isOnStatedPage, rulerOf, statesItsPages } from "../ruler.ts";
import { MAX_LONE_LINE, propose } from "./candidate.ts";

/** Long enough for a footer that spans a page of plain text. */
const MAX_WORDED_LINE = 140;
/** `dressed` is for `- 12 -` and `Page 12`, which are hardly ever anything else. */
const WEIGHTS = { dressed: 0.65, centred: 0.5, named: 0.5, bare: 0.4, outer: 0.2 };
/** In columns of plain text. */
const MIN_CENTRED_INDENT = 25;
/** For a table's cell, a heading, or a line of a paragraph. */
const CONTENT_FACTOR = 0.5;
/** This many numbered lines, each within so many characters of the last, are a list or a column of figures. */
const LIST = { lines: 12, spacing: 150 };

/**
 * Numbers on a line of their own, wherever they are. Where few page breaks are stated, also the
 * numbers in short lines that stand apart, as a footer with a title does.
 */
export function findLoneNumbers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const { count, length, hints } = index;
  const { characters } = rulerOf(index);
  const takesWords = !statesItsPages(index);
  const candidates: Candidate[] = [];
  let last = 0;
  let streak = 0;
  for (let line = 0; line < count; line++) {
    if (length[line] > (takesWords ? MAX_WORDED_LINE : MAX_LONE_LINE)) continue;
    const isApart = (hints[line] & (line + 1 < count ? hints[line + 1] : Hint.blockStart) & Hint.blockStart) !== 0;
    const isContent = !isApart || (hints[line] & (Hint.table | Hint.heading)) !== 0;
    if ((!isApart && length[line] > MAX_LONE_LINE) || (isContent && isOnStatedPage(index, line))) continue;
    const text = index.text(line);
    const numbers = numbersIn(text).filter(
      ({ setting }) => setting === "alone" || (takesWords && setting !== "inner" && /\p{L}/u.test(text)),
    );
    if (numbers.length === 0) continue;
    streak = characters[line] - characters[last] <= LIST.spacing ? streak + 1 : 0;
    last = line;
    if (streak >= LIST.lines && !(hints[line] & Hint.centred)) continue;
    for (const number of numbers) {
      const weight = weightOf(number, line, index) * (isContent ? CONTENT_FACTOR : 1);
      candidates.push(propose(number, line, "footer", weight, "lone-numbers"));
    }
  }
  return candidates;
}

function weightOf({ setting, before, after }: PrintedNumber, line: number, index: LineIndex): number {
  if (setting !== "alone") return setting === "named" ? WEIGHTS.named : WEIGHTS.outer;
  if (/^[-–—] *[-–—]$|\p{L}/u.test(before + after)) return WEIGHTS.dressed;
  const isCentred = index.hints[line] & Hint.centred || index.style(line).indent >= MIN_CENTRED_INDENT;
  return isCentred && !(index.hints[line] & Hint.bold) ? WEIGHTS.centred : WEIGHTS.bare;
}
