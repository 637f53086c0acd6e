import { type Box, boxAround } from "@pagewise/core";
import type { Draft } from "./draft.ts";
import { followRows } from "./grow.ts";
import { runsOf } from "./lists.ts";
import { isTable } from "./lookalikes.ts";
import { SAME_LINE, textRows } from "./phrases.ts";
import { claim, isFree, linesIn, type Sheet, type SheetLine, widestGap, wordsIn, wordsOf } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption, isMarker } from "./tokens.ts";

/** How far up and down, in em, a column of prose beside a table is looked for. */
const LANE_REACH = 6;
const MIN_ROWS = 3;

/** The stretches of print that have a gap and are not running text. Most pages end here. */
function seedsOf(sheet: Sheet): SheetLine[][] {
  const upright = sheet.lines.filter((line) => !line.sideways);
  const rows = runsOf(upright, (line, [first]) => line.y - first.y < SAME_LINE * line.font.size);
  const hasGap = ({ line, font }: SheetLine): boolean => widestGap(line) > 1.4 * sheet.options.columnGap * font.size;
  return rows
    .flatMap((row) =>
      row.length === 1
        ? [row]
        : runsOf(
            row.sort((a, b) => a.bbox[0] - b.bbox[0]),
            (line, [first]) => !line.paragraph && !first.paragraph,
          ),
    )
    .filter((run) => !run[0].paragraph && (run.length > 1 || hasGap(run[0])));
}

/** The room that a table starting with `seed` has between the columns of prose beside it. */
function laneOf(sheet: Sheet, seed: Box): Box {
  const reach = LANE_REACH * sheet.em;
  const lane: Box = [Number.NEGATIVE_INFINITY, seed[1] - reach / 3, Number.POSITIVE_INFINITY, seed[3] + reach];
  for (const { paragraph } of linesIn(sheet, lane)) {
    if (paragraph && paragraph[2] <= seed[0]) lane[0] = Math.max(lane[0], paragraph[2]);
    if (paragraph && paragraph[0] >= seed[2]) lane[2] = Math.min(lane[2], paragraph[0]);
  }
  return lane;
}

/** Finds tables without rules, by the columns that their text forms. */
export function findAlignedText(sheet: Sheet): Draft[] {
  const seeds = seedsOf(sheet);
  if (seeds.length < MIN_ROWS) return [];
  const found: Draft[] = [];
  const tried = new Set<SheetLine>();
  for (const seed of seeds) {
    if (seed.some((line) => line.taken || tried.has(line))) continue;
    const [start] = textRows(
      seed.flatMap((line) => wordsOf(line, sheet)).sort((a, b) => a.source.y - b.source.y),
      sheet,
    );
    if (!start || start.phrases.length < 2 || isCaption(start.phrases[0].text)) continue;
    if (start.phrases.length === 2 && isMarker(start.phrases[0].text) && start.phrases[1].words.length > 3) continue;
    const lane = laneOf(sheet, start.bbox);
    const rows = [start, ...followRows(sheet, lane, [start], 1, false)];
    if (rows.length < MIN_ROWS) continue;
    const box = boxAround([...followRows(sheet, lane, rows, -1, true), ...rows]);
    const words = wordsIn(sheet, box);
    for (const word of words) tried.add(word.source);
    const table = isFree(sheet, box) ? cellsFromText(words, sheet) : undefined;
    if (table && isTable(table, sheet, false)) found.push(claim(sheet, table));
  }
  return found;
}
