import {
  type Block,
  type Box,
  boxAround,
  type Cell,
  joinLines,
  type Line,
  lineText,
  type Matrix,
  type Page,
  type Table,
  transformBox,
} from "@pagewise/core";
import { boxOf, type Draft, type DraftCell } from "./draft.ts";
import { groupBy, last, runsOf } from "./lists.ts";
import { SAME_LINE } from "./phrases.ts";
import type { Sheet, Word } from "./sheet.ts";
import { sliceLine } from "./slice-line.ts";

/** The words as lines, in the order that they are read. */
function linesOf(words: readonly Word[]): Line[] {
  const pieces = [...groupBy(words, (word) => word.source).values()].flatMap((group) =>
    runsOf(
      group.sort((a, b) => a.index - b.index),
      (word, run) => word.index === last(run).index + 1,
    ),
  );
  const isSideways = pieces.some(([word]) => word.source.sideways);
  pieces.sort(([a], [b]) => (isSideways ? a.source.order - b.source.order : a.source.y - b.source.y));
  const rows = runsOf(
    pieces,
    ([{ source }], [[first]]) => !isSideways && source.y - first.source.y < SAME_LINE * source.font.size,
  );
  const isRightToLeft = pieces.length > rows.length && words.some((word) => /[\u0590-\u08FF]/.test(word.text));
  return rows
    .flatMap((row) => row.sort(([a], [b]) => (isRightToLeft ? b.bbox[0] - a.bbox[0] : a.bbox[0] - b.bbox[0])))
    .map((piece) => sliceLine(piece[0].source.line, piece[0].index, last(piece).index));
}

function cellText(lines: readonly Line[]): string {
  // In a file that writes its table line by line, nothing has yet tied a wrapped word to its end.
  const tied = lines.map(
    (line): Line => (!line.hyphen && /\p{L}-$/u.test(lineText(line)) ? { ...line, hyphen: "compound" } : line),
  );
  return joinLines(tied, " ").replace(/\s+/g, " ").trim();
}

/** The block of a table that was found on the sheet. */
export function tableBlock(draft: Draft, { turn }: Sheet): Block & { table: Table } {
  const back: Matrix = [turn[0], turn[2], turn[1], turn[3], 0, 0];
  const onPage = (box: Box): Box => transformBox(box, back);
  const { xs, ys } = draft;
  const lines = draft.cells.map((cell) => linesOf(cell.words));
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
    cells: draft.cells.map(cellOf),
  };
  // No word goes on into the next cell.
  const closed = lines.flatMap((own) =>
    own.map((line) => (line.hyphen && line === last(own) ? { ...line, hyphen: undefined } : line)),
  );
  return { bbox: boxAround([table, ...closed]), lines: closed, role: "table", table };
}

/** What is left of a line without the words at `taken`. */
function remainsOf(line: Line, taken: readonly Word[]): Line[] {
  const total = (line.words?.length ?? 0) / 4;
  if (taken.length === total) return [];
  const gone = new Set(taken.map((word) => word.index));
  const left = Array.from({ length: total }, (_, i) => i).filter((i) => !gone.has(i));
  return runsOf(left, (i, run) => i === last(run) + 1).map((run) => sliceLine(line, run[0], last(run)));
}

/** Takes the tables' text out of the page's blocks, and puts each table where its text began. */
export function placeTables(page: Page, drafts: readonly Draft[], sheet: Sheet): void {
  const owners = new Map<Word, Draft>();
  for (const draft of drafts) for (const cell of draft.cells) for (const word of cell.words) owners.set(word, draft);
  const takenFrom = groupBy([...owners.keys()], (word) => word.source.line);
  const waiting = new Set(drafts);
  page.blocks = page.blocks.flatMap((block) => {
    if (!block.lines.some((line) => takenFrom.has(line))) return [block];
    return runsOf(block.lines, (line, [first]) => !takenFrom.has(line) && !takenFrom.has(first)).flatMap((lines) => {
      const taken = takenFrom.get(lines[0]);
      if (!taken) return [{ ...block, bbox: boxAround(lines), lines }];
      const due = taken.flatMap((word) => owners.get(word) ?? []).filter((draft) => waiting.delete(draft));
      const remains = remainsOf(lines[0], taken).map((line): Block => ({ bbox: [...line.bbox], lines: [line] }));
      return [...due.map((draft) => tableBlock(draft, sheet)), ...remains];
    });
  });
}
