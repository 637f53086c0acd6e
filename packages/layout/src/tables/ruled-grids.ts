import { boxAround, boxHeight, boxWidth } from "@pagewise/core";
import { gather, map, runsOf, share, sortBy } from "../arrays.ts";
import { BoxIndex } from "./box-index.ts";
import { addFillers, boxOf, type Draft, type DraftCell, inRows, textOf, tidy } from "./draft.ts";
import { growTable } from "./grow.ts";
import { enclosedCells, findLattices, type Lattice } from "./lattice.ts";
import { mendGrid } from "./mend-grid.ts";
import { textRows } from "./phrases.ts";
import { claim, isFree, type Sheet, wordsIn } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption } from "./tokens.ts";
import { isGrid, isTable } from "./verdict.ts";

/** A full-width cell at the top or bottom with this many words is a title or a note. */
const NOTE_WORDS = 10;
/** A lattice that overlaps more lattices than this is part of a drawing. */
const MAX_NESTED = 8;
/** The share of cells that may be open to a neighbour before the rules are no longer trusted. */
const MAX_LEAKS = 0.1;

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
    cells: map(cells, (cell) => inRows(cell, cell.top - top, cell.bottom - top)),
  };
}

/** Joins lattices that are parts of one table, such as a header set off from the body by a narrow gap. */
function joinStacked(lattices: Lattice[], em: number): Lattice[] {
  const cell = (x: number): number => Math.round(x / em);
  lattices.sort((a, b) => cell(a.bbox[0]) - cell(b.bbox[0]) || a.bbox[1] - b.bbox[1]);
  const isBelow = ({ bbox }: Lattice, { bbox: above }: Lattice): boolean => {
    return Math.abs(bbox[0] - above[0]) + Math.abs(bbox[2] - above[2]) < em && Math.abs(bbox[1] - above[3]) < 0.7 * em;
  };
  return map(runsOf(lattices, isBelow), (run) => ({
    bbox: boxAround(run),
    horizontal: sortBy(
      gather(run, (part) => part.horizontal),
      (rule) => rule.at,
    ),
    vertical: sortBy(
      gather(run, (part) => part.vertical),
      (rule) => rule.at,
    ),
  }));
}

/** The lattices of a sheet, the smallest first: a table comes before the frame around it. */
export function latticesOf(sheet: Sheet): Lattice[] {
  const area = ({ bbox }: Lattice): number => boxWidth(bbox) * boxHeight(bbox);
  const lattices = findLattices(sheet.strokes(), sheet.options.ruleGap * sheet.em);
  return sortBy(joinStacked(lattices, sheet.em), area);
}

function tableIn(lattice: Lattice, lattices: BoxIndex, sheet: Sheet): Draft | undefined {
  const words = wordsIn(sheet, lattice.bbox);
  if (words.length < 2 || share(words, (word) => word.source.sideways) > 0.5) return undefined;
  const enclosed = enclosedCells(lattice, words, sheet.em);
  if (!enclosed) return undefined;
  const framed = tidy(enclosed);
  const grid = withoutNotes(framed);
  if (grid.cells.length < 2) return undefined;
  const box = boxOf(grid);
  const inside = words.filter(({ source }) => source.y >= box[1] && source.y <= box[3]);
  const grown = grid === framed ? growTable(sheet, box, textRows(inside, sheet)) : box;
  const whole = lattices.overlapping(grown, sheet.em).length > lattices.overlapping(box, sheet.em).length ? box : grown;
  const isClosed =
    whole === box && lattice.horizontal.length > 1 && enclosed.leaks <= Math.max(1, MAX_LEAKS * enclosed.cells.length);
  const mended = isClosed ? mendGrid(grid, sheet) : undefined;
  if (mended) return isGrid(mended, enclosed, sheet) ? addFillers(mended, inside) : undefined;
  const table = cellsFromText(wordsIn(sheet, whole), sheet);
  return table && isTable(table, sheet, true) ? table : undefined;
}

/** Finds tables drawn with crossing rules. */
export function findRuledGrids(sheet: Sheet): Draft[] {
  const divided = latticesOf(sheet).filter(({ vertical, bbox }) =>
    vertical.some((rule) => rule.at > bbox[0] + sheet.em && rule.at < bbox[2] - sheet.em),
  );
  const index = new BoxIndex(map(divided, (lattice) => lattice.bbox));
  return gather(divided, (lattice) => {
    const isCandidate = isFree(sheet, lattice.bbox) && index.overlapping(lattice.bbox).length <= MAX_NESTED;
    const table = isCandidate ? tableIn(lattice, index, sheet) : undefined;
    return table ? [claim(sheet, table)] : [];
  });
}
