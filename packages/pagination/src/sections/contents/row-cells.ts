import { centreY, Hint, type LineIndex, type Sheets } from "@pagewise/core";
import { linesBetween, type PageLines } from "../page-lines.ts";

/** A line that holds only what ends a row: leaders, a page or a range of pages. */
const PAGE_CELL = /^[\s.…·]*(?:(?:[A-Z]{1,3}-)?(?:\d{1,4}(?:\s?[-–]\s?\d{1,4})?|[ivxlc]{1,7}))?$/;
const MAX_CELL_LENGTH = 400;
const MAX_CELLS = 2;

/** Joins a row's title to its leaders and page, where those are lines of their own. */
export class RowCells {
  readonly #index: LineIndex;
  readonly #pages: PageLines;
  readonly #joined = new Set<number>();
  readonly #pagesRead = new Set<number>();
  readonly #cellOnRight = new Map<number, number>();

  constructor(index: LineIndex, pages: PageLines) {
    this.#index = index;
    this.#pages = pages;
  }

  /** Whether the line has been read as the end of a row. */
  isJoined(line: number): boolean {
    return this.#joined.has(line);
  }

  #isCell(line: number): boolean {
    const index = this.#index;
    return line < index.count && index.length[line] <= MAX_CELL_LENGTH && PAGE_CELL.test(index.text(line));
  }

  /** The line's text, with a tab before each such cell. */
  rowText(line: number): string {
    let text = this.#index.text(line);
    let cell = this.#after(line);
    for (let taken = 0; cell !== undefined && taken < MAX_CELLS; taken++, cell = this.#after(cell)) {
      this.#joined.add(cell);
      text += `\t${this.#index.text(cell)}`;
    }
    return text;
  }

  #after(line: number): number | undefined {
    const { sheets, hints } = this.#index;
    if (!sheets) {
      const sharesRow = hints[line] & hints[line + 1] & (Hint.table | Hint.positioned);
      return sharesRow && this.#isCell(line + 1) ? line + 1 : undefined;
    }
    const page = this.#pages.pageOf(line);
    if (!this.#pagesRead.has(page)) this.#readPage(page, sheets);
    return this.#cellOnRight.get(line);
  }

  /** A PDF may give all its titles first and then all their pages, so rows go by position. */
  #readPage(page: number, sheets: Sheets): void {
    this.#pagesRead.add(page);
    const placed = linesBetween(this.#pages.firstLine(page), this.#pages.firstLine(page + 1))
      .map((line) => ({ line, bbox: sheets.place(line).bbox, row: 0 }))
      .sort((a, b) => centreY(a.bbox) - centreY(b.bbox));
    let rowBottom = Number.NEGATIVE_INFINITY;
    placed.forEach((each, at) => {
      const opensRow = centreY(each.bbox) > rowBottom;
      if (opensRow) rowBottom = each.bbox[3];
      each.row = opensRow ? at : placed[at - 1].row;
    });
    placed.sort((a, b) => a.row - b.row || a.bbox[0] - b.bbox[0]);
    placed.forEach(({ line, row }, at) => {
      const next = placed[at + 1];
      if (next?.row === row && this.#isCell(next.line)) this.#cellOnRight.set(line, next.line);
    });
  }
}
