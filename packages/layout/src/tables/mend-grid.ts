import { boxAround, boxWidth, centreX, firstWhere, groupBy } from "@pagewise/core";
import { count, edgesUpTo, gather, last, lastEdge, map, share } from "../arrays.ts";
import { columnsAt, placeInColumns } from "./columns.ts";
import { type Draft, type DraftCell, inReadingOrder, tidy } from "./draft.ts";
import { isRunning } from "./grow.ts";
import { isLed, SAME_LINE, type TextRow, textRows } from "./phrases.ts";
import { findRows } from "./rows.ts";
import { PROSE_WIDTH, type Sheet } from "./sheet.ts";
import { rowCells } from "./text-cells.ts";
import { endsOpen, isBullet, isDatum, isValue, startsLower } from "./tokens.ts";

/** Lines further apart than this, in em, have a blank line between them. */
const BLANK_LINE = 1.8;

/** A cell with its text sorted into lines. */
interface SetCell extends DraftCell {
  lines: TextRow[];
}

/** Parts a wide cell whose text keeps to the columns that other rows rule off. */
function splitAcross(cell: SetCell, xs: readonly number[]): DraftCell[] {
  if (cell.first === cell.last || cell.lines.every((line) => line.phrases.length === 1)) return [cell];
  const columnAt = (x: number): number => Math.min(cell.last, Math.max(cell.first, edgesUpTo(xs, x) - 1));
  const phrases = gather(cell.lines, (line) => line.phrases);
  for (const phrase of phrases) {
    phrase.first = columnAt(phrase.bbox[0] + 1);
    phrase.last = columnAt(phrase.bbox[2] - 1);
  }
  const parts = rowCells(cell.lines, cell.top);
  if (parts.length === 1) return [cell];
  // Headings share out the whole width.
  const step = (cell.last - cell.first + 1) / parts.length;
  const isShared = parts.every(
    (part, i) => Math.floor((columnAt(centreX(boxAround(part.words))) - cell.first) / step) === i,
  );
  return map(parts, (part, i) => ({
    ...part,
    ...(cell.top === 0 &&
      isShared &&
      Number.isInteger(step) && { first: cell.first + i * step, last: cell.first + (i + 1) * step - 1 }),
    bottom: cell.bottom,
    words: part.words.sort((a, b) => a.source.y - b.source.y),
  }));
}

/** Parts a tall cell that has a label of its own beside each of the rows that other columns rule off. */
function splitDown(cell: SetCell, ys: readonly number[]): DraftCell[] {
  const height = cell.bottom - cell.top + 1;
  if (height === 1 || cell.lines.length < height) return [cell];
  const rows = [...groupBy(cell.lines, (line) => edgesUpTo(ys, line.y) - 1)];
  const areFigures = cell.lines.every((line) => isDatum(line.phrases[0].text));
  const isWrapped = rows.some(
    ([, lines]) => startsLower(lines[0].phrases[0].text) || endsOpen(last(last(lines).phrases).text),
  );
  const isPlaced = rows.length === height && rows[0][0] === cell.top;
  if (!isPlaced || isWrapped || (height < 3 && !areFigures) || (cell.top === 0 && height < 4)) return [cell];
  return map(rows, ([row, lines]) => ({
    ...cell,
    top: row,
    bottom: row,
    words: gather(lines, (line) => gather(line.phrases, (phrase) => phrase.words)),
  }));
}

function hasLineAt(lines: readonly TextRow[], { y, em }: TextRow): boolean {
  const next = lines[firstWhere(lines.length, (at) => lines[at].y > y - SAME_LINE * em)];
  return next !== undefined && next.y < y + SAME_LINE * em;
}

/** Whether the cells of one ruled row list figures, line by line, beside their labels. */
function listsFigures(cells: readonly SetCell[]): boolean {
  const start = cells.findIndex((cell) => cell.lines.length > 1);
  if (start < 0 || start > 1) return false;
  const isFresh = ({ phrases: [{ text }] }: TextRow): boolean => !/^[([]/.test(text);
  const { lines } = cells[start];
  const labels = lines.filter((line) => isFresh(line) && (lines.length > 3 || !startsLower(line.phrases[0].text)));
  const others = cells.slice(start + 1);
  const listing = count(others, (cell) => {
    const figures = cell.lines.filter((line) => isFresh(line) && isValue(line.phrases[0].text));
    return figures.length >= 0.5 * cell.lines.length && count(labels, (label) => hasLineAt(figures, label)) > 1;
  });
  return listing > 0 && 2 * listing >= others.length;
}

/** Whether paragraphs start level with each other, after a blank line, in all the cells of a ruled row. */
function breaksTogether(cells: readonly SetCell[]): boolean {
  const [labels, ...others] = map(cells, ({ lines }) =>
    lines.filter((line, i) => i > 0 && line.y - lines[i - 1].y > BLANK_LINE * line.em),
  );
  return others.length > 0 && labels.some((label) => others.every((starts) => hasLineAt(starts, label)));
}

/** The rows of text in one ruled row; the cells that are in none of them span them all. */
function unruledRows(cells: readonly SetCell[], isBody: boolean, grid: Draft, sheet: Sheet): TextRow[][] {
  const tallest = cells.reduce((most, cell) => Math.max(most, cell.lines.length), 0);
  if (tallest < 2 || (cells[0].top === 0 && tallest < 4)) return [];
  const isSure =
    count(cells[0].lines, (line) => isLed(last(line.phrases))) > 1 || listsFigures(cells) || breaksTogether(cells);
  const isLabel = ({ bbox, em, phrases }: TextRow): boolean =>
    boxWidth(bbox) < 2 * PROSE_WIDTH * em && !isBullet(phrases[0].words[0].text) && !isRunning(phrases[0]);
  const least = cells.length > 2 && cells.every((cell) => cell.lines.length === tallest) ? 2 : 3;
  if (!isSure && !(isBody && cells[0].lines.length >= least && cells[0].lines.every(isLabel))) return [];
  const isSpanning = (cell: SetCell): boolean => cell === cells[0] && cell.lines.length === 1 && cells.length > 2;
  const words = gather(cells, (cell) => (isSpanning(cell) ? [] : cell.words)).sort((a, b) => a.source.y - b.source.y);
  if (words.some((word) => word.source.sideways)) return [];
  const lines = textRows(words, sheet);
  const first = cells[isSpanning(cells[0]) ? 1 : 0].first;
  const columns = columnsAt(grid.xs.slice(first + 1, -1), lines);
  for (const line of lines) placeInColumns(line, columns);
  const rows = findRows(lines, columns, sheet);
  for (const phrase of gather(lines, (line) => line.phrases)) {
    phrase.first += first;
    phrase.last += first;
  }
  return isSure || count(rows, (row) => row[0].phrases.length > 1) >= least ? rows : [];
}

/** Adds the rows that only the text shows. */
function splitRows(grid: Draft, cells: readonly SetCell[], sheet: Sheet): Draft {
  const byRow = groupBy(cells, (cell) => (cell.top === cell.bottom ? cell.top : -1));
  const ys: number[] = [];
  /** Where each old row starts among the new. */
  const starts: number[] = [];
  const added: DraftCell[] = [];
  for (let row = 0; row + 1 < grid.ys.length; row++) {
    starts.push(ys.length);
    const isBody = grid.ys[row + 1] - grid.ys[row] > 0.55 * (lastEdge(grid.ys) - grid.ys[0]);
    const rows = byRow.has(row) ? unruledRows(byRow.get(row) ?? [], isBody, grid, sheet) : [];
    if (rows.length < 2) ys.push(grid.ys[row]);
    else {
      rows.forEach((lines, i) => {
        for (const cell of rowCells(lines, ys.length)) added.push(cell);
        ys.push(i === 0 ? grid.ys[row] : (last(rows[i - 1]).y + lines[0].y) / 2);
      });
    }
  }
  starts.push(ys.length);
  const moved = new Set(gather(added, (cell) => cell.words));
  const kept = cells.filter((cell) => !cell.words.some((word) => moved.has(word)));
  const stretched = map(kept, (cell) => ({ ...cell, top: starts[cell.top], bottom: starts[cell.bottom + 1] - 1 }));
  return tidy({ xs: grid.xs, ys: [...ys, lastEdge(grid.ys)], cells: [...stretched, ...added] });
}

/** Whether cells hold figures side by side in columns that no rule anywhere marks. */
function lacksColumns(cells: readonly SetCell[]): boolean {
  const parted = gather(cells, (cell) => cell.lines.filter(({ phrases }) => phrases.length > 1));
  const figured = count(parted, ({ phrases }) => isDatum(last(phrases).text));
  return (
    figured >= 3 ||
    (figured === 2 && cells.length < 6) ||
    (parted.length > 3 && share(cells, (cell) => cell.lines.some(({ phrases }) => phrases.length > 2)) > 0.3)
  );
}

/** Completes a grid whose rules leave some cells unparted. Nothing if they leave out whole columns. */
export function mendGrid(grid: Draft, sheet: Sheet): Draft | undefined {
  if (grid.xs.length < 3) return undefined;
  const set = (cell: DraftCell): SetCell => ({
    ...cell,
    lines: cell.words[0].source.sideways ? [] : textRows(cell.words, sheet),
  });
  const orWhole = (cell: SetCell, parts: DraftCell[]): SetCell[] => (parts.length > 1 ? map(parts, set) : [cell]);
  const cells = gather(
    gather(map(grid.cells, set), (cell) => orWhole(cell, splitAcross(cell, grid.xs))),
    (cell) => orWhole(cell, splitDown(cell, grid.ys)),
  ).sort(inReadingOrder);
  return lacksColumns(cells) ? undefined : splitRows(grid, cells, sheet);
}
