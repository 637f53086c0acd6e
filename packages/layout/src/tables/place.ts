import {
  type Block,
  type Box,
  boxAround,
  type Cell,
  createBlock,
  createLine,
  groupBy,
  growBox,
  joinLines,
  type Line,
  lineText,
  type Matrix,
  type Page,
  type Table,
  transformBox,
} from "@pagewise/core";
import { gather, last, map, runsOf, sortBy } from "../arrays.ts";
import { boxOf, type Draft, type DraftCell } from "./draft.ts";
import { SAME_LINE } from "./phrases.ts";
import type { Sheet, SheetLine, Word } from "./sheet.ts";
import { sliceLine } from "./slice-line.ts";

/** The words as lines, in the order that they are read. */
function linesOf(words: readonly Word[]): Line[] {
  const { source, index } = words[0];
  if (words.every((word, i) => word.source === source && word.index === index + i))
    return [sliceLine(source.line, index, last(words).index)];
  const pieces = gather([...groupBy(words, (word) => word.source).values()], (group) =>
    runsOf(
      sortBy(group, (each) => each.index),
      (word, previous) => word.index === previous.index + 1,
    ),
  );
  const isSideways = pieces.some(([word]) => word.source.sideways);
  sortBy(pieces, ([{ source }]) => (isSideways ? source.order : source.y));
  const rows = runsOf(
    pieces,
    ([word], _, [first]) => !isSideways && word.source.y - first.source.y < SAME_LINE * word.source.font.size,
  );
  const isRightToLeft = pieces.length > rows.length && words.some((word) => /[\u0590-\u08FF]/.test(word.text));
  return map(
    gather(rows, (row) => sortBy(row, ([{ bbox }]) => (isRightToLeft ? -bbox[0] : bbox[0]))),
    (piece) => sliceLine(piece[0].source.line, piece[0].index, last(piece).index),
  );
}

function cellText(lines: readonly Line[]): string {
  // In a file that writes its table line by line, nothing has yet tied a wrapped word to its end.
  const tied = map(
    lines,
    (line): Line =>
      line !== last(lines) && !line.hyphen && /\p{L}-$/u.test(lineText(line))
        ? createLine(line.bbox, line.spans, "compound", line)
        : line,
  );
  return joinLines(tied, " ").replace(/\s+/g, " ").trim();
}

/** The block of a table that was found on the sheet. */
export function tableBlock(draft: Draft, { turn }: Sheet): Block & { table: Table } {
  const back: Matrix = [turn[0], turn[2], turn[1], turn[3], turn[4], turn[5]];
  const onPage = (box: Box): Box => transformBox(box, back);
  const { xs, ys } = draft;
  const lines = map(draft.cells, (cell) => linesOf(cell.words));
  const cellOf = ({ top, bottom, first, last: final, words }: DraftCell, i: number): Cell => ({
    text: cellText(words.some((word) => word.filler) ? linesOf(words.filter((word) => !word.filler)) : lines[i]),
    bbox: onPage([xs[first], ys[top], xs[final + 1], ys[bottom + 1]]),
    row: top,
    column: first,
    rowSpan: bottom - top + 1,
    columnSpan: final - first + 1,
  });
  const table = {
    bbox: onPage(boxOf(draft)),
    rows: ys.length - 1,
    columns: xs.length - 1,
    cells: map(draft.cells, cellOf),
  };
  // No word goes on into the next cell.
  const closed = gather(lines, (own) => {
    const line = last(own);
    return line?.hyphen ? own.with(-1, createLine(line.bbox, line.spans, undefined, line)) : own;
  });
  const bbox = boxAround(closed);
  growBox(bbox, table.bbox);
  return Object.assign(createBlock(bbox, closed), { role: "table" as const, table });
}

/** What is left of a line without the words at `taken`. */
function remainsOf(line: Line, taken: readonly Word[]): Line[] {
  const total = (line.words?.length ?? 0) / 4;
  if (taken.length === total) return [];
  const gone = new Set(map(taken, (word) => word.index));
  const left = Array.from({ length: total }, (_, i) => i).filter((i) => !gone.has(i));
  return map(
    runsOf(left, (i, previous) => i === previous + 1),
    (run) => sliceLine(line, run[0], last(run)),
  );
}

/** The line of the table that the file writes first. */
function firstLineOf({ cells }: Draft): SheetLine {
  let first = cells[0].words[0].source;
  for (const { words } of cells) for (const { source } of words) if (source.order < first.order) first = source;
  return first;
}

/** Takes the tables' text out of the page's blocks, and puts each table where its text began. */
export function placeTables(page: Page, drafts: readonly Draft[], sheet: Sheet): void {
  const takenFrom = groupBy(
    gather(
      gather(drafts, (draft) => draft.cells),
      (cell) => cell.words,
    ),
    (word) => word.source.line,
  );
  const startingAt = groupBy(drafts, (draft) => firstLineOf(draft).line);
  const blocks: Block[] = [];
  for (const block of page.blocks) {
    for (const lines of runsOf(block.lines, (line, _, first) => !takenFrom.has(line) && !takenFrom.has(first))) {
      const taken = takenFrom.get(lines[0]);
      if (!taken) {
        blocks.push(lines.length === block.lines.length ? block : createBlock(boxAround(lines), lines, block));
        continue;
      }
      for (const draft of startingAt.get(lines[0]) ?? []) blocks.push(tableBlock(draft, sheet));
      for (const line of remainsOf(lines[0], taken)) blocks.push(createBlock(boxAround([line]), [line]));
    }
  }
  page.blocks = blocks;
}
