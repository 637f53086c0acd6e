import { type Box, boxAround, boxWidth, overlapX } from "@pagewise/core";
import { gather, last, map, measure, median, runsOf, sortBy } from "../arrays.ts";
import type { Draft } from "./draft.ts";
import { extendRows, followColumns } from "./grow.ts";
import { type TextRow, textRows } from "./phrases.ts";
import { seedsOf } from "./seeds.ts";
import { claim, isFree, linesIn, PROSE_WIDTH, type Sheet, type SheetLine, wordsIn, wordsOf } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption } from "./tokens.ts";
import { isTable } from "./verdict.ts";

/** How far up and down, in em, a column of prose beside a table is looked for. */
const LANE_REACH = 6;
const MIN_ROWS = 3;
/** Without rules, only a gap this many times the narrowest between cells starts a table. */
const SEED_GAP = 1.4;

/** Where the page's columns of prose start, after the first. */
function columnStarts({ lines, em }: Sheet): number[] {
  const paragraphs = [...new Set(gather(lines, ({ paragraph }) => (paragraph ? [paragraph] : [])))];
  const firstEnd = paragraphs.reduce((end, box) => Math.min(end, box[2]), Number.POSITIVE_INFINITY);
  const later = sortBy(
    paragraphs.filter((box) => box[0] > firstEnd),
    (box) => box[0],
  );
  const columns = runsOf(later, (box, _, first) => box[0] - first[0] < PROSE_WIDTH * em);
  return measure(columns, (column) => column[0][0] - em / 2);
}

/** Whether the file writes text on both sides of `x` in one go, as it does a table across both columns. */
function isBridged(lines: readonly SheetLine[], x: number): boolean {
  const lefts = new Map(
    map(
      lines.filter((line) => line.bbox[0] < x),
      (line) => [line.order, line],
    ),
  );
  return lines.some((line) => {
    const before = lefts.get(line.order - 1);
    return (
      line.bbox[2] > x && (line.bbox[0] < x || (before !== undefined && Math.abs(before.y - line.y) < line.font.size))
    );
  });
}

/** The room that a table starting with `seed` has between the columns of prose beside it. */
function laneOf(sheet: Sheet, seed: readonly SheetLine[], starts: readonly number[]): Box {
  const reach = LANE_REACH * sheet.em;
  const box = boxAround(seed);
  const lane: Box = [Number.NEGATIVE_INFINITY, box[1], Number.POSITIVE_INFINITY, box[3] + reach];
  const near = linesIn(sheet, lane);
  for (const x of starts) {
    if (
      isBridged(
        near.filter((line) => line.y < box[3] + reach / 2),
        x,
      )
    )
      continue;
    if (x <= box[0]) lane[0] = Math.max(lane[0], x);
    else lane[2] = Math.min(lane[2], x);
  }
  for (const { paragraph, bbox } of near) {
    if (!paragraph) continue;
    // A paragraph may be wide above the table and narrow beside it.
    const [left, , right] =
      overlapX(paragraph, box) > 0 && boxWidth(bbox) > PROSE_WIDTH * sheet.em && paragraph[1] < box[1]
        ? bbox
        : paragraph;
    if (right <= box[0]) lane[0] = Math.max(lane[0], right);
    if (left >= box[2]) lane[2] = Math.min(lane[2], left);
  }
  return lane;
}

/** Drops the page's first or last line if it stands apart with a page number: a running head has columns too. */
function withoutFurniture(rows: TextRow[], { lines, em }: Sheet): TextRow[] {
  if (rows.length <= MIN_ROWS) return rows;
  const steps = measure(rows.slice(1), (row, i) => row.y - rows[i].y);
  const apart = Math.max(2 * em, 1.5 * median(steps));
  const isFurniture = (row: TextRow, outermost: SheetLine, step: number): boolean =>
    Math.abs(row.y - outermost.y) < em &&
    step > apart &&
    row.phrases.length <= 3 &&
    row.phrases.some(({ text }) => /^(?:page )?\d{1,4}(?: of \d+)?$/i.test(text));
  const isHead = isFurniture(rows[0], lines[0], steps[0]);
  const isFoot = isFurniture(last(rows), last(lines), steps[steps.length - 1]);
  return rows.slice(isHead ? 1 : 0, isFoot ? -1 : undefined);
}

/** Finds tables without rules, by the columns that their text forms. */
export function findAlignedText(sheet: Sheet): Draft[] {
  const seeds = seedsOf(sheet.lines, SEED_GAP * sheet.options.columnGap);
  if (seeds.length < MIN_ROWS) return [];
  const found: Draft[] = [];
  const tried = new Set<SheetLine>();
  const starts = columnStarts(sheet);
  for (const whole of seeds) {
    const seed = whole.filter((line) => !line.taken && !tried.has(line));
    if (seed.length === 0) continue;
    const lane = laneOf(sheet, seed, starts);
    const own = sortBy(
      seed.filter((line) => line.bbox[0] < lane[2]),
      (line) => line.y,
    );
    const [start] = textRows(
      gather(own, (line) => wordsOf(line, sheet)),
      sheet,
    );
    if (!start || start.phrases.length < 2 || isCaption(start.phrases[0].text)) continue;

    const rows = withoutFurniture(followColumns(sheet, lane, start), sheet);
    if (rows.length < MIN_ROWS) continue;
    const box = boxAround([...extendRows(sheet, lane, rows, -1), ...rows]);
    const words = wordsIn(sheet, box);
    for (const word of words) tried.add(word.source);
    const table = isFree(sheet, box) ? cellsFromText(words, sheet) : undefined;
    if (table && isTable(table, sheet, false)) found.push(claim(sheet, table));
  }
  return found;
}
