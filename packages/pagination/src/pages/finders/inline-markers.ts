import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { parseLabel } from "../labels.ts";
import { templateOf } from "../numbers.ts";
import { statesItsPages } from "../ruler.ts";

const LABEL = "\\d{1,5}|[ivxlc]{1,9}";
const IN_SOURCE = /[[{(](?:pg|p\.|page)|[[{](?:[p*]? ?\d+|[ivxlc]+)[\]}]/i;
const BRACKETED = new RegExp(`([[{](?:(?:pg|page|p)\\.? ?|\\*)?|\\((?:pg|page|p)\\.? ?)(${LABEL})([\\]})])`, "gi");
const ANY_NUMBER = /(\b(?:[Pp]g\.?|[Pp]age|PAGE|[Pp]\.) ?)?(\d{1,5}|\b[ivxlc]{1,9}\b)/g;
const WEIGHTS = { classed: 0.9, named: 0.8, braced: 0.5, bracketed: 0.35, nearClass: 0.55 };
/** Notes and citations come at least twice, as a mark and as an entry; page numbers come once. */
const MIN_DISTINCT_SHARE = 0.75;

/** Numbers inside the text, as in transcribed books: `[Pg 8]`, `{9}`, a law report's `[*10]`, or an element of a page-number class. */
export function findInlineMarkers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const lines = new Set(statesItsPages(index) ? [] : index.search(IN_SOURCE));
  for (let line = 0; line < index.count; line++) if (index.hints[line] & Hint.pageClass) lines.add(line);
  const candidates = [...lines].flatMap((line) => markersIn(index, line));
  const doubtful = candidates.filter(({ weight }) => weight === WEIGHTS.bracketed);
  const areNotes = new Set(doubtful.map(({ label }) => label.text)).size < MIN_DISTINCT_SHARE * doubtful.length;
  return areNotes ? candidates.filter(({ weight }) => weight !== WEIGHTS.bracketed) : candidates;
}

function markersIn(index: LineIndex, line: number): Candidate[] {
  const text = index.text(line);
  const isClassed = (index.hints[line] & Hint.pageClass) !== 0;
  const found: Candidate[] = [];
  const add = (match: RegExpExecArray, weight: number): void => {
    const { 1: open = "", 2: printed, 3: close = "" } = match;
    const label = parseLabel(printed);
    const column = match.index + open.length;
    const template = templateOf(open, close);
    if (label) found.push({ label, line, column, template, weight, position: "inline", foundBy: "inline-markers" });
  };
  const bracketed = [...text.matchAll(BRACKETED)];
  if (!isClassed) {
    for (const match of bracketed) if (!isFooter(match, text)) add(match, weightOf(match[1]));
    return found;
  }
  // The hint says that the line holds a page number, but not which of its numbers that is.
  const all = [...text.matchAll(ANY_NUMBER)];
  for (const match of bracketed) {
    const isSure = bracketed.length === 1 || weightOf(match[1]) === WEIGHTS.named;
    add(match, isSure ? WEIGHTS.classed : WEIGHTS.nearClass);
  }
  const taken = new Set(found.map(({ column }) => column));
  for (const match of all) {
    const isTaken = taken.has(match.index + (match[1]?.length ?? 0));
    if (!isTaken) add(match, all.length === 1 ? WEIGHTS.classed : WEIGHTS.nearClass);
  }
  return found;
}

/** Whether the match stands far out at the right of its line, as an RFC's `[Page 7]` does. */
function isFooter({ 0: whole, index }: RegExpExecArray, text: string): boolean {
  return index + whole.length === text.length && /\s\s/.test(text.slice(Math.max(index - 2, 0), index));
}

function weightOf(open: string): number {
  // "(p. 12)" is far more often a reference to a page.
  if (open === "[" || open.startsWith("(")) return WEIGHTS.bracketed;
  return open === "{" ? WEIGHTS.braced : WEIGHTS.named;
}
