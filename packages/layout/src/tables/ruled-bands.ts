import { type Box, centreX } from "@pagewise/core";
import type { Draft } from "./draft.ts";
import { growTable, interrupts, isRunning } from "./grow.ts";
import { count, last, runsOf, share } from "./lists.ts";
import { isTable } from "./lookalikes.ts";
import { type TextRow, textRows } from "./phrases.ts";
import type { Rule } from "./rules.ts";
import { claim, isFree, linesIn, type Sheet, wordsIn } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption } from "./tokens.ts";

/** Shorter rules, in em, underline words or fractions. */
const MIN_WIDTH = 8;

/** The text between two rules; no rows if it cannot be part of a table. */
interface Band {
  bbox: Box;
  rows: TextRow[] | undefined;
}

/** Rules that start and end alike, from top to bottom; the widest first. */
function stacksOf(sheet: Sheet): Rule[][] {
  const { em } = sheet;
  const rules = sheet
    .borders()
    .horizontal.flatMap((level) => level.rules.filter((rule) => rule.to - rule.from > MIN_WIDTH * em));
  const alike = (list: Rule[], end: "from" | "to"): Rule[][] =>
    runsOf(
      list.sort((a, b) => a[end] - b[end]),
      (rule, [first]) => rule[end] - first[end] < em,
    );
  return alike(rules, "from")
    .flatMap((group) => alike(group, "to"))
    .filter((stack) => stack.length > 1)
    .map((stack) => stack.sort((a, b) => a.at - b.at))
    .sort(([a], [b]) => b.to - b.from - (a.to - a.from));
}

function rowsIn(sheet: Sheet, box: Box): TextRow[] | undefined {
  const { em } = sheet;
  const lines = linesIn(sheet, box);
  if (!isFree(sheet, box) || share(lines, (line) => line.sideways) > 0.5) return undefined;
  if (lines.some(({ bbox }) => bbox[0] < box[0] - 2 * em || bbox[2] > box[2] + 2 * em)) return undefined;
  if (share(lines, (line) => line.paragraph !== undefined && line.bbox[0] < box[0] + 3 * em) > 0.3) return undefined;
  const rows = textRows(wordsIn(sheet, box), sheet);
  const edges = [box[1], ...rows.map((row) => row.y), box[3]];
  const hasHole = edges.some(
    (y, i) => i > 0 && y - edges[i - 1] > (sheet.options.rowGap + 2.5) * Math.max(em, rows[0]?.em ?? 0),
  );
  return hasHole ? undefined : rows;
}

function isParted(row: TextRow): boolean {
  return row.phrases.length > 1;
}

/** The runs of bands that no caption, note or paragraph interrupts. */
function tableRuns(bands: readonly Band[]): Band[][] {
  let model: TextRow | undefined;
  const fits = bands.map(({ rows }, i) => {
    const nearby = [...(rows ?? []), ...(bands[i + 1]?.rows ?? [])].filter(isParted);
    if (nearby.length > 0) model = nearby.reduce((a, b) => (b.phrases.length > a.phrases.length ? b : a));
    const columns = model;
    if (!rows || !columns) return false;
    const breaks = count(rows, (row) => interrupts(row, columns));
    return (
      breaks === 0 ||
      (breaks < count(rows, isParted) / 6 &&
        !rows.some((row) => isRunning(row.phrases[0]) || isCaption(row.phrases[0].text)))
    );
  });
  const runs = runsOf([...bands.keys()], (i) => fits[i] && fits[i - 1]).filter(([i]) => fits[i]);
  return runs.flatMap((indexes) => {
    const run = indexes.map((i) => bands[i]);
    const hasColumns = (band: Band): boolean => band.rows?.some(isParted) ?? false;
    const isHeading = ({ rows, bbox }: Band): boolean =>
      rows?.length === 1 &&
      rows[0].bbox[0] > bbox[0] + 0.2 * (bbox[2] - bbox[0]) &&
      Math.abs(centreX(rows[0].bbox) - centreX(bbox)) > rows[0].em;
    let start = run.findIndex(hasColumns);
    if (start > 0 && isHeading(run[start - 1])) start--;
    return start < 0 ? [] : [run.slice(start, run.findLastIndex(hasColumns) + 1)];
  });
}

/** Finds tables that have horizontal rules or shaded rows, but no grid. */
export function findRuledBands(sheet: Sheet): Draft[] {
  const found: Draft[] = [];
  for (const stack of stacksOf(sheet)) {
    const bands = stack.slice(1).map((rule, i): Band => {
      const bbox: Box = [rule.from - sheet.em / 2, stack[i].at, rule.to + sheet.em / 2, rule.at];
      return { bbox, rows: rowsIn(sheet, bbox) };
    });
    for (const run of tableRuns(bands)) {
      const ruled: Box = [run[0].bbox[0], run[0].bbox[1], run[0].bbox[2], last(run).bbox[3]];
      if (!isFree(sheet, ruled)) continue;
      const box = growTable(
        sheet,
        ruled,
        run.flatMap((band) => band.rows ?? []),
      );
      const table = cellsFromText(wordsIn(sheet, box), sheet);
      if (table && isTable(table, sheet, run.length > 1)) found.push(claim(sheet, table));
    }
  }
  return found;
}
