import { type Box, boxAround, boxWidth, overlapX } from "@pagewise/core";
import { isChart, isCluttered } from "./charts.ts";
import { ALIGNMENTS } from "./columns.ts";
import { type Draft, type DraftCell, textOf } from "./draft.ts";
import { count, gather, groupBy, last, median, share } from "./lists.ts";
import type { Sheet, Word } from "./sheet.ts";
import { isBullet, isMarker, isValue, startsLower } from "./tokens.ts";

/** A cell with more words of running text than this, and much of all the text, is a framed article. */
const FRAMED_WORDS = 200;
/** Lines with this many em of words are prose. */
const PROSE_LINE = 10;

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
    .filter(
      (column) =>
        column.length >= Math.max(2, rows.length / 3) && share(column, (cell) => isValue(textOf(cell))) >= 0.6,
    );
  return { draft, words: gather(draft.cells, (cell) => cell.words), rows, columns, figures };
}

/** The share of the places in rows with several cells that some cell covers. */
function density({ rows, columns }: Shape): number {
  const covered = rows.flat().reduce((sum, cell) => sum + cell.last - cell.first + 1, 0);
  return covered / (rows.length * columns.length);
}

/** A few bare numbers are more likely the labels of a chart. */
function hasHeadings(shape: Shape): boolean {
  return shape.words.some((word) => /\p{L}/u.test(word.text)) || (shape.rows.length > 3 && density(shape) > 0.9);
}

/** Whether the first row is short and bold, over rows that are not. */
function isHeaded({ rows: [head, ...body] }: Shape): boolean {
  const isBold = (row: DraftCell[]): boolean => row.every((cell) => cell.words[0].source.font.bold);
  const areTitles = head.every((cell) => cell.words.length < 8 && !isMarker(textOf(cell)));
  return head[0].top === 0 && areTitles && isBold(head) && share(body, isBold) < 0.5;
}

function isList({ columns, figures }: Shape): boolean {
  const isMarkers = (column: DraftCell[]): boolean => share(column, (cell) => isMarker(textOf(cell))) > 0.6;
  const isBulleted = (column: DraftCell[]): boolean => share(column, (cell) => isBullet(cell.words[0].text)) > 0.5;
  if (columns.every(isBulleted) || (isBulleted(columns[0]) && figures.length === 0)) return true;
  if (columns.length === 2 && columns[0].every((cell) => /^[^\p{L}\d]$/u.test(textOf(cell)))) return true;
  const texts = columns.filter((column) => !isMarkers(column));
  const isMarked = isMarkers(columns[0]) && !isMarkers(last(columns)) && texts.length <= columns.length / 2;
  return isMarked && texts.every((column) => !figures.includes(column));
}

/** Titles with page numbers that never fall; or an index, whose entries end with theirs. */
function isContents({ rows, columns, figures, draft, words }: Shape, isRuled: boolean): boolean {
  const ends = rows.map((row) => textOf(last(row)));
  const pages = ends.filter((text) => /^\d{1,4}$/.test(text)).map(Number);
  const rise = pages.length >= 0.7 * rows.length && share(pages, (page, i) => i === 0 || page >= pages[i - 1]) > 0.85;
  const hasOneFigure = share(rows, (row) => /\p{L}/u.test(textOf(row[row.length - 2]))) > 0.7;
  if (count(words, (word) => word.filler) >= rows.length / 2) {
    const arePages = share(ends, (text) => /^[\divx]{1,4}(?:[-–,] ?\d{1,4})*$/.test(text)) > 0.7;
    const areLed = hasOneFigure || share(rows, (row) => row[row.length - 2].words.some((word) => word.filler)) > 0.5;
    if (areLed && arePages && (rise || !isRuled)) return true;
  }
  if (isRuled) return rise && hasOneFigure && draft.cells.slice(0, 3).some((cell) => /^page$/i.test(textOf(cell)));
  const isTitled = !isValue(ends[0]) && !/^(?:p|seite|[ivx]+$)/i.test(ends[0]);
  if (rise && hasOneFigure && !isTitled && columns.length <= 4) return true;
  const endsWithPage = (cell: DraftCell): boolean =>
    /[\p{L}).],? ?\d{1,4}$/u.test(textOf(cell)) && cell.words.length > 1;
  return figures.length === 0 && share(draft.cells, endsWithPage) > 0.4;
}

/** The share of the body's cells that keep to one column, and to its left edge, right edge or middle. */
function neatness({ columns, draft }: Shape, em: number): number {
  const firstLine = ({ words }: DraftCell): Box =>
    boxAround(words.filter((word) => !word.filler && word.source.y - words[0].source.y < em / 2));

  const body = columns.slice(1).map((column) => column.filter((cell) => cell.top > 0 || draft.ys.length < 5));
  let neat = 0;
  for (const column of body) {
    const cells = column.filter((cell) => cell.first === cell.last);
    const boxes = cells.map(firstLine);
    const usual = ALIGNMENTS.map((mark) => median(boxes.map(mark)));
    // Figures may be set on their decimal points.
    const slack = (i: number): number => (isValue(textOf(cells[i])) ? 1.2 : 0.3) * em;
    if (cells.length > 1)
      neat += count(boxes, (box, i) => ALIGNMENTS.some((mark, k) => Math.abs(mark(box) - usual[k]) < slack(i)));
  }
  return neat / Math.max(1, body.flat().length);
}

function isCode({ draft, words, figures }: Shape): boolean {
  if (share(words, (word) => word.source.font.monospace) < 0.7) return false;
  const isTitled = draft.cells.some((cell) => cell.top === 0 && /\p{L}{4}/u.test(textOf(cell)));
  return figures.length < 2 || !isTitled || share(words, (word) => /[=;{}[\]⇒#]/.test(word.text)) > 0.05;
}

function isFormula({ draft, rows }: Shape): boolean {
  const hasOperator = (cell: DraftCell): boolean =>
    /[=∑∏∫√∂∈→⇒≡⊂∀∃⎛-⎭\uF8E5-\uF8FE]|.[\uF000-\uF8FF\uFFFD]|[\uF000-\uF8FF\uFFFD]./.test(textOf(cell));
  const isNumbered = rows.some((row) => /^\(\d+[.\d]*[a-z]?\)$/.test(textOf(last(row))));
  return (
    share(draft.cells, hasOperator) > (isNumbered ? 0.1 : 0.2) ||
    share(rows, (row) => row.some((cell) => /^=|=$/.test(textOf(cell)))) > 0.3
  );
}

/** How wide the lines of a column usually are, in em. */
function lineLength(column: readonly DraftCell[]): number {
  const lines = [
    ...groupBy(
      gather(column, (cell) => cell.words),
      (word) => word.source,
    ).values(),
  ];
  return median(
    lines.map(
      (line) => line.reduce((sum, word) => sum + (word.filler ? 0 : boxWidth(word.bbox)), 0) / line[0].source.font.size,
    ),
  );
}

/** Whether every column that has words is prose, as on a page set in columns. */
function isProse({ columns, figures }: Shape): boolean {
  if (figures.length > 0) return false;
  const wordy = columns.filter((column) => share(column, (cell) => isMarker(textOf(cell))) < 0.6);
  return wordy.length > 0 && wordy.every((column) => lineLength(column) > PROSE_LINE);
}

/** Terms that hang beside their paragraphs, under no bold heading, read better as paragraphs. */
function isGlossary(shape: Shape): boolean {
  const { columns } = shape;
  const wraps = ({ words }: DraftCell): boolean => last(words).source.y - words[0].source.y > words[0].source.font.size;
  return (
    columns.length === 2 &&
    !isHeaded(shape) &&
    (lineLength(columns[1]) > 2 * PROSE_LINE || share(columns[1], wraps) > 0.3)
  );
}

/** The least gap between neighbours that each column usually leaves: justified prose leaves little. */
function narrowestGutter({ rows }: Shape): number {
  const gaps = gather(rows, (row) =>
    row
      .slice(1)
      .map((cell, i) => ({ column: cell.first, width: -overlapX(boxAround(row[i].words), boxAround(cell.words)) })),
  );
  const usual = [...groupBy(gaps, (gap) => gap.column).values()].map((column) =>
    median(column.map((gap) => gap.width)),
  );
  return usual.reduce((a, b) => Math.min(a, b));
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
  if (density(shape) < (isRuled ? 0.4 : 0.6) || !hasHeadings(shape)) return false;
  if (!(isRuled && isHeaded(shape)) && (isList(shape) || isProse(shape))) return false;
  if (isContents(shape, isRuled) || isChart(draft, sheet) || isCluttered(draft, sheet)) return false;
  if (neatness(shape, sheet.em) < (isRuled ? 0.55 : 0.7)) return false;
  if (!isRuled && (isCode(shape) || isFormula(shape))) return false;
  if (figures.length > 0) return true;
  if (share(draft.cells, (cell) => cell.top > 0 && cell.first < cell.last) > 0.1) return false;
  if (isRuled) return !isCode(shape) || rows.length >= 0.8 * (draft.ys.length - 1);
  if (isGlossary(shape) || narrowestGutter(shape) < 1.5 * sheet.em) return false;
  const startsMidSentence =
    share(rows, (row) => row.slice(1).some((cell) => cell.words.length > 4 && startsLower(cell.words[0].text))) > 0.5;
  return rows.length >= (columns.length > 2 ? 3 : 4) && !startsMidSentence && isWrittenByRow(shape);
}

/** Whether text among crossing rules is a table, rather than a chart, a diagram or a page's frame. */
export function isGrid(draft: Draft, enclosed: Draft, sheet: Sheet): boolean {
  const shape = shapeOf(draft);
  const { cells, xs, ys } = enclosed;
  const regularity = cells.length / ((xs.length - 1) * (ys.length - 1));
  const isBlankForm = regularity === 1 && ys.length > 2 && cells.every((cell) => cell.top > 0 || cell.words.length > 0);
  if (shape.columns.length < 2) return false;
  if (isBlankForm && draft.ys.length === 2) return hasHeadings(shape);
  if (shape.rows.length < 2 || density(shape) < 0.3) return false;
  const prose = cells.reduce(
    (most, cell) =>
      Math.max(
        most,
        count(cell.words, (word) => word.source.paragraph !== undefined),
      ),
    0,
  );
  if (prose > FRAMED_WORDS && prose > shape.words.length / 4) return false;
  const filled = share(cells, (cell) => cell.words.length > 0);
  if (regularity >= 0.5 && filled >= 0.7) return true;
  if ((filled < 0.2 && !isBlankForm) || !hasHeadings(shape) || isChart(draft, sheet)) return false;
  return regularity >= 0.5 || (neatness(shape, sheet.em) > 0.7 && density(shape) > 0.5);
}
