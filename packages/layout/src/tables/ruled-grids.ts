import { boxAround, boxHeight, boxWidth } from "@pagewise/core";
import { boxOf, type Draft, type DraftCell, textOf, tidy } from "./draft.ts";
import { growTable } from "./grow.ts";
import { enclosedCells, findLattices, type Lattice } from "./lattice.ts";
import { count, groupBy, last, runsOf, share } from "./lists.ts";
import { isGrid } from "./lookalikes.ts";
import { type TextRow, textRows } from "./phrases.ts";
import { claim, isFree, type Sheet, wordsIn } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption, isDatum, isValue, startsLower } from "./tokens.ts";

/** A full-width cell at the top or bottom with this many words is a title or a note. */
const NOTE_WORDS = 10;

/** Leaves out the title and the notes that share the table's frame. */
function withoutNotes(grid: Draft): Draft {
  const isNote = (cell: DraftCell): boolean =>
    cell.first === 0 &&
    cell.last === grid.xs.length - 2 &&
    (cell.words.length >= NOTE_WORDS || isCaption(textOf(cell)));
  const start = grid.cells.findIndex((cell) => !isNote(cell));
  const cells = grid.cells.slice(start, grid.cells.findLastIndex((cell) => !isNote(cell)) + 1);
  if (cells.length === grid.cells.length || start < 0) return grid;
  const { top } = cells[0];
  const bottom = cells.reduce((lowest, cell) => Math.max(lowest, cell.bottom), top);
  return {
    xs: grid.xs,
    ys: grid.ys.slice(top, bottom + 2),
    cells: cells.map((cell) => ({ ...cell, top: cell.top - top, bottom: cell.bottom - top })),
  };
}

/** Whether cells hold figures side by side, so that columns go without rules. */
function lacksColumnRules(lines: readonly TextRow[][]): boolean {
  const parted = count(lines.flat(), ({ phrases }) => phrases.length > 1 && isDatum(last(phrases).text));
  return parted >= 3 || (parted === 2 && lines.length < 6);
}

/** Whether the cells of one ruled row hold several rows of text, side by side. */
function lacksRowRules(cells: readonly TextRow[][]): boolean {
  const [labels, ...others] = cells;
  if (labels.length < 2 || others.length === 0) return false;
  const startsWith = (lines: TextRow[], test: (line: TextRow, i: number) => boolean): Set<number> =>
    new Set(lines.filter(test).map((line) => Math.round(line.y / 3)));
  const isAt = (heights: Set<number>, { y }: TextRow): boolean =>
    [-1, 0, 1].some((step) => heights.has(Math.round(y / 3) + step));
  const fresh = labels.filter(
    (line) => !line.phrases[0].text.startsWith("(") && (labels.length > 3 || !startsLower(line.phrases[0].text)),
  );
  const figured = others.filter((lines) => {
    const heights = startsWith(lines, (line) => isValue(line.phrases[0].text) && !line.phrases[0].text.startsWith("("));
    return (
      count(fresh, (line) => isAt(heights, line)) > 1 && share(lines, (line) => isValue(line.phrases[0].text)) > 0.7
    );
  });
  if (figured.length > 0 && 2 * figured.length >= others.length) return true;
  // Paragraphs that start level with each other, after a blank line, in every column.
  const afterBlank = (lines: TextRow[]) => (line: TextRow, i: number) =>
    i > 0 && line.y - lines[i - 1].y > 1.8 * line.em;
  const breaks = others.map((lines) => startsWith(lines, afterBlank(lines)));
  return labels.filter(afterBlank(labels)).some((line) => breaks.every((heights) => isAt(heights, line)));
}

/** Whether the rules enclose each cell on its own. */
export function isFullyRuled(grid: Draft, sheet: Sheet): boolean {
  if (grid.xs.length < 3 || grid.ys.length < 3) return false;
  const lines = grid.cells.map((cell) => (cell.words.length < 2 ? [] : textRows(cell.words, sheet)));
  if (lacksColumnRules(lines)) return false;
  const rows = [...groupBy(lines, (_, i) => `${grid.cells[i].top} ${grid.cells[i].bottom}`).values()];
  const crowded = rows.filter((cells, i) => (i > 0 || cells[0].length > 3) && lacksRowRules(cells));
  const lineCount = (group: TextRow[][][]): number =>
    group.reduce((sum, [labels]) => sum + Math.max(1, labels.length), 0);
  return lineCount(crowded) < 0.25 * lineCount(rows);
}

/** Joins lattices that are parts of one table, such as a header set off from the body by a narrow gap. */
function joinStacked(lattices: Lattice[], em: number): Lattice[] {
  const cell = (x: number): number => Math.round(x / em);
  lattices.sort((a, b) => cell(a.bbox[0]) - cell(b.bbox[0]) || a.bbox[1] - b.bbox[1]);
  const isBelow = ({ bbox }: Lattice, run: Lattice[]): boolean => {
    const above = last(run).bbox;
    return Math.abs(bbox[0] - above[0]) + Math.abs(bbox[2] - above[2]) < em && Math.abs(bbox[1] - above[3]) < 0.7 * em;
  };
  return runsOf(lattices, isBelow).map((run) => ({
    bbox: boxAround(run),
    horizontal: run.flatMap((part) => part.horizontal).sort((a, b) => a.at - b.at),
    vertical: run.flatMap((part) => part.vertical).sort((a, b) => a.at - b.at),
  }));
}

/** The lattices of a sheet, the smallest first: a table comes before the frame around it. */
export function latticesOf(sheet: Sheet): Lattice[] {
  const area = ({ bbox }: Lattice): number => boxWidth(bbox) * boxHeight(bbox);
  const lattices = findLattices(sheet.strokes(), sheet.options.ruleGap * sheet.em);
  return joinStacked(lattices, sheet.em).sort((a, b) => area(a) - area(b));
}

/** Finds tables drawn with crossing rules. */
export function findRuledGrids(sheet: Sheet): Draft[] {
  const found: Draft[] = [];
  const lattices = latticesOf(sheet).filter(
    ({ horizontal, vertical, bbox }) =>
      horizontal.length > 1 && vertical.some((rule) => rule.at > bbox[0] + sheet.em && rule.at < bbox[2] - sheet.em),
  );
  for (const lattice of lattices) {
    if (!isFree(sheet, lattice.bbox)) continue;
    const words = wordsIn(sheet, lattice.bbox);
    if (words.length < 2 || share(words, (word) => word.source.sideways) > 0.5) continue;
    const enclosed = enclosedCells(lattice, words, sheet.em);
    if (!enclosed) continue;
    const grid = withoutNotes(tidy(enclosed));
    const box = boxOf(grid);
    const whole = growTable(sheet, box, textRows(wordsIn(sheet, box), sheet));
    const isWhole = whole[1] >= box[1] && whole[3] <= box[3];
    const table = isWhole && isFullyRuled(grid, sheet) ? grid : cellsFromText(wordsIn(sheet, whole), sheet);
    if (table && isGrid(table, enclosed, sheet)) found.push(claim(sheet, table));
  }
  return found;
}
