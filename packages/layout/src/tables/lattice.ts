import { type Box, centreX, centreY, groupBy } from "@pagewise/core";
import { edgesUpTo, gather, last, map, measure, runsOf } from "../arrays.ts";
import type { Draft, DraftCell } from "./draft.ts";
import { coverage, type Level, levelsBetween, levelsOf, type Rule, type Ruling, ruleWithin } from "./rules.ts";
import type { Word } from "./sheet.ts";

/** Horizontal and vertical rules that are all connected. */
export interface Lattice {
  bbox: Box;
  horizontal: Rule[];
  vertical: Rule[];
}

export interface Enclosures extends Draft {
  /** How many cells are open to a neighbour, as happens around the boxes of a diagram. */
  leaks: number;
}

/** No text fits between rules that are closer than this, in em: they are one double rule. */
const MIN_CELL = 0.5;

function boundsOf(horizontal: readonly Rule[], vertical: readonly Rule[]): Box {
  const box: Box = [vertical[0].at, horizontal[0].at, last(vertical).at, last(horizontal).at];
  for (const rule of horizontal) {
    box[0] = Math.min(box[0], rule.from);
    box[2] = Math.max(box[2], rule.to);
  }
  for (const rule of vertical) {
    box[1] = Math.min(box[1], rule.from);
    box[3] = Math.max(box[3], rule.to);
  }
  return box;
}

/** The groups of rules that meet, give or take `gap`. */
export function findLattices(ruling: Ruling, gap: number): Lattice[] {
  const parents = new Map<Rule, Rule>();
  const rootOf = (rule: Rule): Rule => {
    let root = rule;
    for (let parent = parents.get(root); parent; parent = parents.get(root)) {
      parents.set(root, parents.get(parent) ?? parent);
      root = parent;
    }
    return root;
  };
  const verticals = gather(ruling.vertical, (level) => level.rules);
  for (const vertical of verticals) {
    for (const level of levelsBetween(ruling.horizontal, vertical.from - gap, vertical.to + gap)) {
      const crossed = ruleWithin(level, vertical.at - gap, vertical.at + gap);
      if (crossed && rootOf(crossed) !== rootOf(vertical)) parents.set(rootOf(vertical), rootOf(crossed));
    }
  }
  const horizontals = groupBy(
    gather(ruling.horizontal, (level) => level.rules),
    rootOf,
  );
  return gather([...groupBy(verticals, rootOf)], ([root, vertical]) => {
    const horizontal = horizontals.get(root);
    return horizontal ? [{ bbox: boundsOf(horizontal, vertical), horizontal, vertical }] : [];
  });
}

/** The lines of a grid along one axis; an open side gets a line without rules. */
function gridLines(rules: readonly Rule[], low: number, high: number, em: number): Level[] {
  const lines = map(
    runsOf(rules, (rule, _, first) => rule.at - first.at < MIN_CELL * em),
    (run): Level => {
      const at = (run[0].at + last(run).at) / 2;
      return {
        at,
        rules: levelsOf(
          map(run, ({ from, to }) => ({ at, from, to })),
          0,
        )[0].rules,
      };
    },
  );
  if (lines[0].at - low > MIN_CELL * em) lines.unshift({ at: low, rules: [] });
  if (high - last(lines).at > MIN_CELL * em) lines.push({ at: high, rules: [] });
  return lines;
}

/**
 * The rectangles that the rules enclose, empty ones too, with the words in them. Nothing if the grid is
 * so fine for its text that it must be a drawing.
 */
export function enclosedCells(lattice: Lattice, words: readonly Word[], em: number): Enclosures | undefined {
  const columnLines = gridLines(lattice.vertical, lattice.bbox[0], lattice.bbox[2], em);
  const rowLines = gridLines(lattice.horizontal, lattice.bbox[1], lattice.bbox[3], em);
  const xs = measure(columnLines, (line) => line.at);
  const ys = measure(rowLines, (line) => line.at);
  const columns = xs.length - 1;
  const rows = ys.length - 1;
  if (columns < 1 || rows < 1 || columns * rows > 50 * words.length) return undefined;

  const owners = new Array<DraftCell | undefined>(columns * rows);
  const isOpenLeft = (row: number, column: number): boolean =>
    !owners[row * columns + column] && coverage(columnLines[column], ys[row], ys[row + 1]) < 0.5;
  const isOpenAbove = (row: number, cell: DraftCell): boolean => {
    for (let column = cell.first; column <= cell.last; column++) {
      if (coverage(rowLines[row], xs[column], xs[column + 1]) >= 0.5) return false;
      if (column > cell.first && !isOpenLeft(row, column)) return false;
    }
    return true;
  };
  const cells: DraftCell[] = [];
  let leaks = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (owners[row * columns + column]) continue;
      const cell: DraftCell = { top: row, bottom: row, first: column, last: column, words: [] };
      while (cell.last + 1 < columns && isOpenLeft(row, cell.last + 1)) cell.last++;
      while (cell.bottom + 1 < rows && isOpenAbove(cell.bottom + 1, cell)) cell.bottom++;
      for (let r = row; r <= cell.bottom; r++) owners.fill(cell, r * columns + column, r * columns + cell.last + 1);
      cells.push(cell);
      const isOpen =
        (row > 0 && coverage(rowLines[row], xs[column], xs[cell.last + 1]) < 0.8) ||
        (column > 0 && coverage(columnLines[column], ys[row], ys[cell.bottom + 1]) < 0.8);
      if (isOpen) leaks++;
    }
  }
  const slotOf = (edges: number[], at: number): number =>
    Math.min(edges.length - 2, Math.max(0, edgesUpTo(edges, at) - 1));
  for (const word of words) {
    if (word.filler) continue;
    owners[slotOf(ys, centreY(word.bbox)) * columns + slotOf(xs, centreX(word.bbox))]?.words.push(word);
  }
  return { xs, ys, cells, leaks };
}
