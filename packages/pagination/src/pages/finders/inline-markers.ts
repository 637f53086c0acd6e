import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { parseLabel } from "../labels.ts";
import { statesItsPages } from "../ruler.ts";

const LABEL = "\\d{1,5}|[ivxlc]{1,9}";
const IN_SOURCE = /[[{(](?:pg|p\.|page)|[[{](?:p? ?\d+|[ivxlc]+)[\]}]/i;
const BRACKETED = new RegExp(`([[{](?:(?:pg|page|p)\\.? ?)?|\\((?:pg|page|p)\\.? ?)(${LABEL})([\\]})])`, "gi");
const ANY_NUMBER = /(\b(?:[Pp]g\.?|[Pp]age|PAGE|[Pp]\.) ?)?(\d{1,5}|\b[ivxlc]{1,9}\b)/g;
const WEIGHTS = { classed: 0.9, named: 0.8, braced: 0.5, bracketed: 0.35, nearClass: 0.55 };
/** Notes and citations come at least twice, as a mark and as an entry; page numbers come once. */
const MIN_DISTINCT_SHARE = 0.75;

/** Numbers inside the text, as in transcribed books: `[Pg 8]`, `{9}`, or an element of a page-number class. */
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
  const classed = (index.hints[line] & Hint.pageClass) !== 0;
  const found: Candidate[] = [];
  const add = (printed: string, column: number, template: string, weight: number): void => {
    const label = parseLabel(printed);
    if (label) found.push({ label, line, column, template, weight, position: "inline", foundBy: "inline-markers" });
  };
  for (const { 0: whole, 1: open, 2: printed, 3: close, index: at } of text.matchAll(BRACKETED)) {
    // Far out at the right of a line, it is a footer such as an RFC's.
    if (!classed && /\s\s/.test(text.slice(Math.max(at - 2, 0), at)) && at + whole.length === text.length) continue;
    add(printed, at + open.length, `${open}#${close}`, classed ? WEIGHTS.classed : weightOf(open));
  }
  if (classed) {
    const taken = new Set(found.map(({ column }) => column));
    for (const { 1: word = "", 2: printed, index: at } of text.matchAll(ANY_NUMBER)) {
      if (!taken.has(at + word.length)) add(printed, at + word.length, `${word}#`, WEIGHTS.nearClass);
    }
  }
  return found;
}

function weightOf(open: string): number {
  // "(p. 12)" is far more often a reference to a page.
  if (open === "[" || open.startsWith("(")) return WEIGHTS.bracketed;
  return open === "{" ? WEIGHTS.braced : WEIGHTS.named;
}
