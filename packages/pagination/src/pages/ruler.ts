import { type Candidate, Hint, type LineIndex } from "@pagewise/core";

/** More visible characters than a printed page holds. */
export const MAX_PAGE_LENGTH = 12_000;
/** Fewer visible characters than a page of text holds. */
export const MIN_PAGE_LENGTH = 500;
/** As many as a page of small print holds. */
export const FULL_PAGE_LENGTH = 6000;

/** Running totals by line, with one more entry for the end, so that any distance is a subtraction. */
export interface Ruler {
  /** Visible characters before the line. */
  readonly characters: Float64Array;
  /** Stated page breaks before the line. */
  readonly pages: Int32Array;
  /** By stated page: its first line. */
  readonly firstLines: Int32Array;
}

const rulers = new WeakMap<LineIndex, Ruler>();

export function rulerOf(index: LineIndex): Ruler {
  let ruler = rulers.get(index);
  if (!ruler) {
    ruler = measure(index);
    rulers.set(index, ruler);
  }
  return ruler;
}

function measure({ count, length, breaks, sheets }: LineIndex): Ruler {
  const characters = new Float64Array(count + 1);
  const pages = new Int32Array(count + 1);
  // Markup often states one break twice, as a style after one block and before the next.
  for (const { line, hint } of breaks) if (hint === Hint.pageBreak) pages[line] = sheets ? pages[line] + 1 : 1;
  if (!sheets) pages[0] = 0;
  for (let line = 0; line < count; line++) {
    characters[line + 1] = characters[line] + length[line];
    pages[line + 1] += pages[line];
  }
  const firstLines = new Int32Array(pages[count] + 2).fill(count);
  for (let line = count - 1; line >= 0; line--) firstLines[pages[line]] = line;
  // A physical page may have no lines.
  for (let page = pages[count]; page >= 0; page--) firstLines[page] = Math.min(firstLines[page], firstLines[page + 1]);
  return { characters, pages, firstLines };
}

/** Whether page breaks are stated all through the document, so that markers need only be sought beside them. */
export function statesItsPages(index: LineIndex): boolean {
  const { characters, pages } = rulerOf(index);
  return (
    index.sheets !== undefined ||
    (pages[index.count] > 0 && characters[index.count] / pages[index.count] < FULL_PAGE_LENGTH)
  );
}

/** Whether the line lies between stated breaks that are too close to hide another page. */
export function isOnStatedPage(index: LineIndex, line: number): boolean {
  const { characters, pages, firstLines } = rulerOf(index);
  const length = characters[firstLines[pages[line] + 1]] - characters[firstLines[pages[line]]];
  return index.sheets !== undefined || (pages[index.count] > 0 && length < FULL_PAGE_LENGTH);
}

export function inDocumentOrder(a: Candidate, b: Candidate): number {
  return a.line - b.line || a.column - b.column;
}

/** The visible characters from one candidate to a later one. */
export function distanceBetween({ characters }: Ruler, from: Candidate, to: Candidate): number {
  return characters[to.line] + to.column - characters[from.line] - from.column;
}
