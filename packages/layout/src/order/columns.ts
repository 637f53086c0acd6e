import { boxWidth, centreX, overlapX } from "@pagewise/core";
import { gather, map } from "../arrays.ts";
import { isProse } from "./prose.ts";
import { bandsOf, columnsOf, inFileOrder, joinSlices, type Slice, sectionsOf, unitsIn } from "./slices.ts";
import type { Unit } from "./units.ts";

export interface ColumnOptions {
  /** The narrowest gap between columns, in em. */
  gutter: number;
  /** Blank space of this many em across all columns may start a new set of columns. */
  sectionGap: number;
  /** The narrowest column of running text, in em. */
  proseWidth: number;
  /** A column under this share of the width of its neighbour is a sidebar. */
  sidebarWidth: number;
}

/** What the cuts of one page share. */
export interface Layout {
  readonly options: ColumnOptions;
  /** The size of the body text. */
  readonly em: number;
}

/** Real pages nest a few levels deep. The limit keeps a spiral of boxes from costing quadratic time. */
const DEEPEST_CUT = 12;
/** A file that crosses the gutter this often, and once in so many lines, is written row by row. */
const FEWEST_CROSSINGS = 4;
const LINES_PER_CROSSING = 4;
/** In em. */
const WIDEST_LABEL = 3;
const DEEPEST_INDENT = 2;
/** A title is at least this many times the size of the body text. */
const TITLE_SIZE = 1.2;

/**
 * Orders units by cutting the page into bands and columns, again and again. Where geometry allows
 * both rows and columns, or no cut at all, the file's own order decides.
 */
export function orderUnits(units: readonly Unit[], layout: Layout, depth = 0): Unit[] {
  if (units.length < 2 || depth > DEEPEST_CUT) return inFileOrder(units);
  const gutter = layout.options.gutter * layout.em;
  const sections = sectionsOf(bandsOf(units), gutter);
  if (sections.length > 1) return gather(sections, (bands) => orderUnits(unitsIn(bands), layout, depth + 1));
  const columns = withLabelsAttached(columnsOf(units, gutter), layout);
  if (columns.length < 2) return inFileOrder(units);
  const rows = rowsOf(sections[0], columns, layout);
  const parts = rows.length > 1 ? rows : map(withSidebarInPlace(columns, layout), (column) => column.units);
  return gather(parts, (part) => orderUnits(part, layout, depth + 1));
}

/** Cuts bands that share columns wherever the text is to be read across before it goes on below. */
function rowsOf(bands: readonly Slice[], columns: readonly Slice[], layout: Layout): Unit[][] {
  if (bands.length < 2) return [];
  const columnOf = new Map(gather(columns, (column, i) => map(column.units, (unit) => [unit.index, i])));
  const prose = map(columns, (column) => isProse(column, layout.options.proseWidth));
  const proseCount = prose.filter(Boolean).length;
  const interleaved = isInterleaved(columns, columnOf);
  // Where the file hops between columns that are not running text, they are cells or the parts of a form.
  if (interleaved && (proseCount < 2 || 2 * proseCount <= columns.length)) return map(bands, (band) => band.units);
  const firstProse = proseCount > 0 ? prose.indexOf(true) : columns.length;
  const firstBelow = map(bands, (band) => band.first);
  const columnAt = (index: number): number => columnOf.get(index) ?? 0;
  for (let i = bands.length - 2; i >= 0; i--) firstBelow[i] = Math.min(firstBelow[i], firstBelow[i + 1]);

  const rows: Unit[][] = [[]];
  let [leftmost, rightmost, latest] = [columns.length, -1, -1];
  bands.forEach((band, i) => {
    const row = rows[rows.length - 1];
    for (const unit of band.units) {
      const column = columnAt(unit.index);
      leftmost = Math.min(leftmost, column);
      rightmost = Math.max(rightmost, column);
      latest = Math.max(latest, unit.index);
      row.push(unit);
    }
    if (i + 1 === bands.length) return;
    const isApart = bands[i + 1].box[1] - band.box[3] > layout.options.sectionGap * layout.em;
    const returns = columnAt(latest) === rightmost || columnAt(firstBelow[i + 1]) < columnAt(latest);
    const fileReadsAcross = latest < firstBelow[i + 1] && returns;
    const mayCut = fileReadsAcross && (isApart || !interleaved);
    const cuts =
      leftmost < rightmost
        ? mayCut
        : isTitle(row, rightmost, columns, layout) ||
          (mayCut && rightmost > 0 && (isApart || firstProse >= rightmost || !flowsInto(band, bands[i + 1], layout)));
    if (!cuts) return;
    rows.push([]);
    [leftmost, rightmost, latest] = [columns.length, -1, -1];
  });
  return rows;
}

/** Whether the file writes a line or so of each column at a time. */
function isInterleaved(columns: readonly Slice[], columnOf: ReadonlyMap<number, number>): boolean {
  const units = inFileOrder(unitsIn(columns));
  let lines = 0;
  let crossings = 0;
  units.forEach((unit, i) => {
    for (const block of unit.blocks) lines += block.lines.length;
    if (i > 0 && columnOf.get(unit.index) !== columnOf.get(units[i - 1].index)) crossings++;
  });
  return crossings >= FEWEST_CROSSINGS && crossings * LINES_PER_CROSSING >= lines;
}

/** Among several columns, a thin one of list labels or line numbers belongs to the text that it stands before. */
function withLabelsAttached(columns: Slice[], { em, options }: Layout): Slice[] {
  const attached: Slice[] = [];
  for (const column of columns) {
    const before = attached.at(-1);
    const isLabel =
      before !== undefined &&
      boxWidth(before.box) < WIDEST_LABEL * em &&
      column.box[0] - before.box[2] < WIDEST_LABEL * em;
    if (isLabel && boxWidth(column.box) > options.proseWidth * em)
      attached[attached.length - 1] = joinSlices(before, column);
    else attached.push(column);
  }
  return attached.length > 1 ? attached : columns;
}

/** Large text that is centred above all columns, though short enough to fit in the middle one. */
function isTitle(row: readonly Unit[], column: number, columns: readonly Slice[], { em }: Layout): boolean {
  if (row.length > 1 || column === 0 || column === columns.length - 1) return false;
  const centre = (columns[0].box[0] + columns[columns.length - 1].box[2]) / 2;
  return row[0].size > TITLE_SIZE * em && Math.abs(centreX(row[0].box) - centre) < em;
}

/** Whether a band is the top of a column that starts higher than its neighbours, and not a date or a logo. */
function flowsInto(band: Slice, below: Slice, { em }: Layout): boolean {
  return below.units.some(
    ({ box }) => overlapX(box, band.box) > 0 && Math.abs(box[0] - band.box[0]) < DEEPEST_INDENT * em,
  );
}

/** A narrow first column stays behind the main text if the file has it there. */
function withSidebarInPlace(columns: Slice[], { options }: Layout): Slice[] {
  const [side, main] = columns;
  const isSidebar = boxWidth(side.box) < options.sidebarWidth * boxWidth(main.box) && side.first > main.last;
  return isSidebar && isProse(main, options.proseWidth) ? [...columns.slice(1), side] : columns;
}
