import { boxHeight, boxWidth, overlapX, overlapY } from "@pagewise/core";
import { boxOf, type Draft, type DraftCell, textOf } from "./draft.ts";
import { count, groupBy, last, median, share } from "./lists.ts";
import type { Sheet, Word } from "./sheet.ts";
import { isBullet, isMarker, isValue, startsLower } from "./tokens.ts";

/** A draft's cells, sorted for the tests below. */
interface Shape {
  draft: Draft;
  words: Word[];
  /** The rows that have two cells or more. */
  rows: DraftCell[][];
  columns: DraftCell[][];
  /** The columns, after the first, that are mostly figures. */
  figures: DraftCell[][];
}

function shapeOf(draft: Draft): Shape {
  const rows = [...groupBy(draft.cells, (cell) => cell.top).values()].filter((row) => row.length > 1);
  const columns = [...groupBy(draft.cells, (cell) => cell.first).values()].sort(([a], [b]) => a.first - b.first);
  const figures = columns
    .slice(1)
    .filter((column) => column.length > 1 && share(column, (cell) => isValue(textOf(cell))) >= 0.6);
  return { draft, words: draft.cells.flatMap((cell) => cell.words), rows, columns, figures };
}

/** The share of the places in rows with several cells that some cell covers. */
function density({ rows, columns }: Shape): number {
  const covered = rows.flat().reduce((sum, cell) => sum + cell.last - cell.first + 1, 0);
  return covered / (rows.length * columns.length);
}

/** Whether curves or pictures lie among the text, as in a chart or a diagram. */
function isIllustration({ draft }: Shape, sheet: Sheet, limit: number): boolean {
  const box = boxOf(draft);
  let covered = 0;
  for (const figure of sheet.figures) {
    const width = overlapX(figure, box);
    const height = overlapY(figure, box);
    const isBackdrop = width > 0.95 * boxWidth(box) && height > 0.95 * boxHeight(box);
    if (width > 0 && height > 0 && !isBackdrop) covered += width * height;
  }
  return covered > limit * boxWidth(box) * boxHeight(box);
}

function isList({ columns, figures }: Shape): boolean {
  const isMarkers = (column: DraftCell[]): boolean => share(column, (cell) => isMarker(textOf(cell))) > 0.6;
  const isBulleted = (column: DraftCell[]): boolean => share(column, (cell) => isBullet(cell.words[0].text)) > 0.5;
  if (columns.every(isBulleted) || (isBulleted(columns[0]) && figures.length === 0)) return true;
  const texts = columns.filter((column) => !isMarkers(column));
  return (
    isMarkers(columns[0]) &&
    texts.length <= columns.length / 2 &&
    texts.every((column) => !figures.includes(column)) &&
    !isMarkers(last(columns))
  );
}

/** Titles with page numbers that never fall; or an index, whose entries end with theirs. */
function isContents({ rows, columns, figures, draft, words }: Shape): boolean {
  const ends = rows.map((row) => textOf(last(row)));
  const pages = ends.filter((text) => /^\d{1,4}$/.test(text)).map(Number);
  const hasLeaders = count(words, (word) => word.filler) >= rows.length / 2;
  const arePages = pages.length >= 0.7 * rows.length && figures.length <= Math.ceil(columns.length / 2);
  if (
    arePages &&
    figures.length <= 2 &&
    columns.length <= 4 &&
    share(pages, (page, i) => i === 0 || page >= pages[i - 1]) > 0.85 &&
    !figures.slice(0, -1).some((column) => column[0].first === columns.length - 2)
  )
    return true;
  if (
    hasLeaders &&
    share(ends, (text) => /^(?:[\divx]+(?:[-–,]\s?)?)+$/.test(text.slice(0, 20))) > 0.7 &&
    figures.length <= columns.length / 2
  )
    return true;
  return share(draft.cells, (cell) => /\p{L}.*(?:,|\.\.|\. \.) ?\d{1,4}$/u.test(textOf(cell))) > 0.4;
}

function isCode({ words, figures }: Shape): boolean {
  const isTyped = share(words, (word) => word.source.font.monospace) > 0.7;
  return (
    isTyped &&
    (figures.length < 2 ||
      share(words, (word) => /[=;{}[\]⇒#]/.test(word.text)) > 0.05 ||
      share(words, (word) => /\p{L}/u.test(word.text)) < 0.02)
  );
}

function isFormula({ draft }: Shape): boolean {
  return share(draft.cells, (cell) => /[=∑∏∫√∂∈→⇒≡⊂∀∃⎛-⎭]/.test(textOf(cell))) > 0.2;
}

/** Whether every column that has words is prose, as on a page set in columns. */
function isProse({ columns }: Shape): boolean {
  const lineLength = (column: DraftCell[]): number =>
    median(
      [
        ...groupBy(
          column.flatMap((cell) => cell.words),
          (word) => word.source,
        ).values(),
      ].map((line) => line.reduce((sum, word) => sum + boxWidth(word.bbox), 0) / line[0].source.font.size),
    );
  const wordy = columns.filter((column) => share(column, (cell) => isMarker(textOf(cell))) < 0.6);
  return wordy.length > 0 && wordy.every((column) => lineLength(column) > 10);
}

/** Producers write a table row by row, and columns of text one after the other. */
function isWrittenByRow({ rows }: Shape): boolean {
  const orderOf = (cell: DraftCell): number => cell.words[0].source.order;
  return share(rows.slice(1), (row, i) => orderOf(row[0]) >= orderOf(last(rows[i]))) > 0.7;
}

/** Whether text that lines up is a table. Rules around and inside it make less evidence do. */
export function isTable(draft: Draft, sheet: Sheet, isRuled: boolean): boolean {
  const shape = shapeOf(draft);
  const { rows, columns, figures } = shape;
  if (rows.length < (isRuled ? 2 : 3) || rows.length < 0.4 * (draft.ys.length - 1)) return false;
  if (density(shape) < (isRuled ? 0.4 : 0.6) || isIllustration(shape, sheet, 0.15)) return false;
  if (isList(shape) || isContents(shape) || isProse(shape)) return false;
  if (isRuled) return true;
  if (isCode(shape) || isFormula(shape)) return false;
  if (figures.length > 0) return true;
  const startsMidSentence =
    share(rows, (row) => row.slice(1).some((cell) => cell.words.length > 4 && startsLower(cell.words[0].text))) > 0.5;
  return rows.length >= (columns.length > 2 ? 3 : 4) && !startsMidSentence && isWrittenByRow(shape);
}

/** Whether text among crossing rules is a table, rather than a chart, a diagram or a page's frame. */
export function isGrid(draft: Draft, enclosed: Draft, sheet: Sheet): boolean {
  const shape = shapeOf(draft);
  if (shape.rows.length < 2 || shape.columns.length < 2 || density(shape) < 0.3) return false;
  const filled = share(enclosed.cells, (cell) => cell.words.length > 0);
  if (filled < 0.2 || (filled < 0.7 && isIllustration(shape, sheet, 0.15))) return false;
  const longest = enclosed.cells.reduce(
    (most, cell) =>
      Math.max(
        most,
        count(cell.words, (word) => word.source.paragraph !== undefined),
      ),
    0,
  );
  if (longest > 200 && longest > shape.words.length / 4) return false;
  const boxes = count(enclosed.cells, (cell) => cell.words.length > 0);
  return boxes >= 0.5 * draft.cells.length || isTable(draft, sheet, true);
}
