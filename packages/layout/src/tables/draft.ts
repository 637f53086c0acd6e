import { type Box, firstWhere } from "@pagewise/core";
import { edgesUpTo, lastEdge, map } from "../arrays.ts";
import type { Word } from "./sheet.ts";

/** A cell, with the first and last row and column that it covers. */
export interface DraftCell {
  top: number;
  bottom: number;
  first: number;
  last: number;
  words: Word[];
}

/** A table on a sheet, before its text is taken out of the page's blocks. */
export interface Draft {
  /** The edges of the columns and rows, the outer ones included. */
  xs: number[];
  ys: number[];
  cells: DraftCell[];
}

export function boxOf({ xs, ys }: Draft): Box {
  return [xs[0], ys[0], lastEdge(xs), lastEdge(ys)];
}

export function inReadingOrder(a: DraftCell, b: DraftCell): number {
  return a.top - b.top || a.first - b.first;
}

/** Gives each leader and typed rule to the cell that it follows, so that the table holds all of its text. */
export function addFillers(draft: Draft, words: readonly Word[]): Draft {
  for (const filler of words.filter((word) => word.filler)) {
    const row = edgesUpTo(draft.ys, filler.source.y) - 1;
    const column = edgesUpTo(draft.xs, filler.bbox[0]) - 1;
    const after = firstWhere(
      draft.cells.length,
      (at) => draft.cells[at].top > row || (draft.cells[at].top === row && draft.cells[at].first > column),
    );
    draft.cells[Math.max(0, after - 1)].words.push(filler);
  }
  return draft;
}

export function textOf(cell: DraftCell): string {
  let text = "";
  for (const word of cell.words) if (!word.filler) text += text === "" ? word.text : ` ${word.text}`;
  return text;
}

/** Keeps the edges at which some cell starts, and returns each old slot's new index. */
function compact(edges: number[], starts: readonly number[]): { edges: number[]; slots: number[] } {
  const used = new Set(starts);
  const kept: number[] = [];
  const slots: number[] = [];
  for (let i = 0; i + 1 < edges.length; i++) {
    if (used.has(i)) kept.push(kept.length === 0 ? edges[0] : edges[i]);
    slots.push(Math.max(0, kept.length - 1));
  }
  kept.push(lastEdge(edges));
  return { edges: kept, slots };
}

/** Drops empty cells, then the rows and columns in which no cell starts, such as spacers. */
export function tidy({ xs, ys, cells }: Draft): Draft {
  const filled = cells.filter((cell) => cell.words.length > 0);
  const columns = compact(
    xs,
    map(filled, (cell) => cell.first),
  );
  const rows = compact(
    ys,
    map(filled, (cell) => cell.top),
  );
  const moved = map(filled, ({ top, bottom, first, last, words }) => ({
    top: rows.slots[top],
    bottom: rows.slots[bottom],
    first: columns.slots[first],
    last: columns.slots[last],
    words,
  }));
  return { xs: columns.edges, ys: rows.edges, cells: moved.sort(inReadingOrder) };
}

/** The cell, moved to other rows. */
export function inRows({ first, last, words }: DraftCell, top: number, bottom: number): DraftCell {
  return { top, bottom, first, last, words };
}
