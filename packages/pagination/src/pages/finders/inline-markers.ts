import { type Candidate, Hint, type LineIndex } from "@pagewise/core";
import { parseLabel } from "../labels.ts";
import { templateOf } from "../numbers.ts";
import { rulerOf, statesItsPages } from "../ruler.ts";

const LABEL = "\\d{1,5}|[ivxlc]{1,9}";
const IN_SOURCE = /[[{(](?:pg|p\.|page)|[[{](?:[p*]? ?\d+|[ivxlc]+)[\]}]/i;
const BRACKETED = new RegExp(`([[{](?:(?:pg|page|p)\\.? ?|\\*)?|\\((?:pg|page|p)\\.? ?)(${LABEL})([\\]})])`, "gi");
/** A label with its brackets and its word for "page", in any language. */
const IN_MARK =
  /((?:[[{(<|-] ?)?(?:\p{L}{1,6}[.:_] ?|\p{L}{1,6} |[Pp](?:g|age)?)??)((?:\b[A-Z]-)?\d{1,5}|(?<!\p{L})(?:[ivxlc]{1,9}|[IVXLC]{1,9})(?!\p{L}))( ?[\]})>|]|-(?!\w))?/gu;
/** Room for the numbers of several blank pages in a row. */
const MAX_MARK = 100;
/** `classed` outweighs a footer, since a book's number often stands just before a chapter's page break. */
const WEIGHTS = { classed: 0.95, named: 0.8, braced: 0.5, bracketed: 0.35, amongWords: 0.55 };
/** Notes and citations come at least twice, as a mark and as an entry; page numbers come once. */
const MIN_DISTINCT_SHARE = 0.75;
/** How many lines of a header or footer may lie between its number and the page break. */
const FURNITURE_LINES = 2;
/** In columns of plain text. */
const MIN_FOOTER_INDENT = 50;

/** Numbers inside the text, as in transcribed books: `[Pg 8]`, `{9}`, a law report's `[*10]`, or an element of a page-number class. */
export function findInlineMarkers(index: LineIndex): Candidate[] {
  if (index.sheets) return [];
  const classed = classedLines(index).flatMap((line) => classedIn(index, line));
  const bracketed = statesItsPages(index) ? [] : index.search(IN_SOURCE).flatMap((line) => bracketedIn(index, line));
  const doubtful = bracketed.filter(({ weight }) => weight === WEIGHTS.bracketed);
  const areNotes = new Set(doubtful.map(({ label }) => label.text)).size < MIN_DISTINCT_SHARE * doubtful.length;
  return [...classed, ...bracketed.filter(({ weight }) => !areNotes || weight !== WEIGHTS.bracketed)];
}

/** None if most stand at page breaks: filings give their headers and footers such classes too. */
function classedLines(index: LineIndex): number[] {
  const lines: number[] = [];
  for (let line = 0; line < index.count; line++) if (index.hints[line] & Hint.pageClass) lines.push(line);
  const { pages, firstLines } = rulerOf(index);
  const atBreaks = lines.filter(
    (line) => Math.min(line - firstLines[pages[line]], firstLines[pages[line] + 1] - 1 - line) <= FURNITURE_LINES,
  );
  return statesItsPages(index) && atBreaks.length > lines.length / 2 ? [] : lines;
}

function classedIn(index: LineIndex, line: number): Candidate[] {
  const text = index.text(line);
  return (index.pageMarks?.(line) ?? []).flatMap(([from, to]) => {
    if (to - from > MAX_MARK) return [];
    const mark = text.slice(from, to);
    const weight = /\p{L}/u.test(mark.replace(IN_MARK, "")) ? WEIGHTS.amongWords : WEIGHTS.classed;
    return [...mark.matchAll(IN_MARK)].flatMap((match) => candidateOf(match, line, from, weight));
  });
}

function bracketedIn(index: LineIndex, line: number): Candidate[] {
  const text = index.text(line);
  const isFarRight = index.style(line).indent >= MIN_FOOTER_INDENT;
  return [...text.matchAll(BRACKETED)].flatMap((match) =>
    isFooter(match, text, isFarRight) ? [] : candidateOf(match, line, 0, weightOf(match[1])),
  );
}

/** From a match of what opens a label, the label and what closes it, in text that begins at column `from`. */
function candidateOf(match: RegExpExecArray, line: number, from: number, weight: number): Candidate[] {
  const { 1: open, 2: printed, 3: close = "" } = match;
  const label = parseLabel(printed);
  const column = from + match.index + open.length;
  const template = templateOf(open, close);
  return label ? [{ label, line, column, template, weight, position: "inline", foundBy: "inline-markers" }] : [];
}

/** Whether the match stands far out at the right of its line, as an RFC's `[Page 7]` does. */
function isFooter({ 0: whole, index }: RegExpExecArray, text: string, isFarRight: boolean): boolean {
  if (index + whole.length < text.length) return false;
  return index === 0 ? isFarRight : /\s\s/.test(text.slice(Math.max(index - 2, 0), index));
}

function weightOf(open: string): number {
  // "(p. 12)" is far more often a reference to a page.
  if (open === "[" || open.startsWith("(")) return WEIGHTS.bracketed;
  return open === "{" ? WEIGHTS.braced : WEIGHTS.named;
}
