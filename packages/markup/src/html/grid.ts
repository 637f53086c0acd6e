import { firstWhere } from "@pagewise/core";

/** A cell's place in a table. */
export interface Place {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
}

/** The whole numbers from `low` to `high`, both included. */
type Interval = [low: number, high: number];

/**
 * Renumbers cells, given row by row, so that no row is empty and no column is there only for spacing.
 * Cells that stood above each other still do, and no two come to overlap.
 */
export function compactGrid(cells: readonly Place[]): { rows: number; columns: number } {
  const rows = [...new Set(cells.map((cell) => cell.row))];
  const kept = fewestPoints(cells.map((cell) => [cell.column, cell.column + cell.columnSpan - 1]));
  for (const cell of cells) {
    [cell.row, cell.rowSpan] = pointsWithin(rows, cell.row, cell.rowSpan);
    [cell.column, cell.columnSpan] = pointsWithin(kept, cell.column, cell.columnSpan);
  }
  // Neighbouring columns that no row needs apart are one, as when labels are indented by empty cells.
  const edges = fewestPoints(neededEdges(cells, kept.length));
  for (const cell of cells) {
    const first = countBelow(edges, cell.column + 1);
    cell.columnSpan = countBelow(edges, cell.column + cell.columnSpan) - first + 1;
    cell.column = first;
  }
  return { rows: rows.length, columns: edges.length + 1 };
}

/** The fewest numbers, in rising order, such that each interval holds one. */
function fewestPoints(intervals: Interval[]): number[] {
  const points: number[] = [];
  for (const [low, high] of intervals.sort((a, b) => a[1] - b[1])) {
    if (points.length === 0 || points[points.length - 1] < low) points.push(high);
  }
  return points;
}

function countBelow(points: readonly number[], bound: number): number {
  return firstWhere(points.length, (index) => points[index] >= bound);
}

function pointsWithin(points: readonly number[], start: number, span: number): [first: number, count: number] {
  const first = countBelow(points, start);
  return [first, countBelow(points, start + span) - first];
}

/** Where edges must stay, each named by the column after it: between neighbours, and around tall cells. */
function neededEdges(cells: readonly Place[], columns: number): Interval[] {
  const edges: Interval[] = [];
  cells.forEach((cell, index) => {
    const end = cell.column + cell.columnSpan;
    const next = cells[index + 1];
    if (next?.row === cell.row) edges.push([end, next.column]);
    if (cell.rowSpan === 1) return;
    if (cell.column > 0) edges.push([cell.column, cell.column]);
    if (end < columns) edges.push([end, end]);
  });
  return edges;
}
