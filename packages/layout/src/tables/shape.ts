import { type Box, boxAround, boxWidth, groupBy, overlapX } from "@pagewise/core";
import { count, gather, last, map, measure, median, share, sortBy } from "../arrays.ts";
import { ALIGNMENTS } from "./columns.ts";
import { type Draft, type DraftCell, textOf } from "./draft.ts";
import type { Word } from "./sheet.ts";
import { isMarker, isValue } from "./tokens.ts";

/** A draft's cells, sorted to be measured. */
export interface Shape {
  draft: Draft;
  words: Word[];
  /** The rows that have two cells or more. */
  rows: DraftCell[][];
  columns: DraftCell[][];
  /** The columns, after the first, that are mostly figures. */
  figures: DraftCell[][];
}

export function shapeOf(draft: Draft): Shape {
  const rows = [...groupBy(draft.cells, (cell) => cell.top).values()].filter((row) => row.length > 1);
  const columns = sortBy([...groupBy(draft.cells, (cell) => cell.first).values()], (column) => column[0].first);
  const figures = columns
    .slice(1)
    .filter(
      (column) =>
        column.length >= Math.max(2, rows.length / 3) && share(column, (cell) => isValue(textOf(cell))) >= 0.6,
    );
  return { draft, words: gather(draft.cells, (cell) => cell.words), rows, columns, figures };
}

/** The share of the places in rows with several cells that some cell covers. */
export function density({ rows, columns }: Shape): number {
  const covered = gather(rows, (row) => row).reduce((sum, cell) => sum + cell.last - cell.first + 1, 0);
  return covered / (rows.length * columns.length);
}

/** A few bare numbers are more likely the labels of a chart. */
export function hasHeadings(shape: Shape): boolean {
  return shape.words.some((word) => /\p{L}/u.test(word.text)) || (shape.rows.length > 3 && density(shape) > 0.9);
}

/** Whether the first row is short and bold, over rows that are not. */
export function isHeaded({ rows: [head, ...body] }: Shape): boolean {
  const isBold = (row: DraftCell[]): boolean => row.every((cell) => cell.words[0].source.font.bold);
  const areTitles = head.every((cell) => cell.words.length < 8 && !isMarker(textOf(cell)));
  return head[0].top === 0 && areTitles && isBold(head) && share(body, isBold) < 0.5;
}

/** The share of the body's cells that keep to one column, and to its left edge, right edge or middle. */
export function neatness({ columns, draft }: Shape, em: number): number {
  const firstLine = ({ words }: DraftCell): Box =>
    boxAround(words.filter((word) => !word.filler && word.source.y - words[0].source.y < em / 2));

  const body = map(columns.slice(1), (column) => column.filter((cell) => cell.top > 0 || draft.ys.length < 5));
  let neat = 0;
  for (const column of body) {
    const cells = column.filter((cell) => cell.first === cell.last);
    const boxes = map(cells, firstLine);
    const usual = map(ALIGNMENTS, (mark) => median(measure(boxes, mark)));
    // Figures may be set on their decimal points.
    const slack = (i: number): number => (isValue(textOf(cells[i])) ? 1.2 : 0.3) * em;
    if (cells.length > 1)
      neat += count(boxes, (box, i) => ALIGNMENTS.some((mark, k) => Math.abs(mark(box) - usual[k]) < slack(i)));
  }
  return (
    neat /
    Math.max(
      1,
      body.reduce((sum, cells) => sum + cells.length, 0),
    )
  );
}

/** How wide the lines of a column usually are, in em. */
export function lineLength(column: readonly DraftCell[]): number {
  const lines = [
    ...groupBy(
      gather(column, (cell) => cell.words),
      (word) => word.source,
    ).values(),
  ];
  return median(
    measure(
      lines,
      (line) => line.reduce((sum, word) => sum + (word.filler ? 0 : boxWidth(word.bbox)), 0) / line[0].source.font.size,
    ),
  );
}

/** The least gap between neighbours that each column usually leaves: justified prose leaves little. */
export function narrowestGutter({ rows }: Shape): number {
  const gaps = gather(rows, (row) =>
    map(row.slice(1), (cell, i) => ({
      column: cell.first,
      width: -overlapX(boxAround(row[i].words), boxAround(cell.words)),
    })),
  );
  const usual = map([...groupBy(gaps, (gap) => gap.column).values()], (column) =>
    median(measure(column, (gap) => gap.width)),
  );
  return usual.reduce((a, b) => Math.min(a, b));
}

/** Producers write a table row by row, and columns of text one after the other. */
export function isWrittenByRow({ rows }: Shape): boolean {
  const orderOf = (cell: DraftCell): number => cell.words[0].source.order;
  return share(rows.slice(1), (row, i) => orderOf(row[0]) >= orderOf(last(rows[i]))) > 0.7;
}
