import { type Box, boxAround, centreX, lineText } from "@pagewise/core";
import { count, gather, last, map, runsOf, share, sortBy } from "../arrays.ts";
import type { Draft } from "./draft.ts";
import { fullest, growTable, interrupts, isNote, isRunning, OVERHANG } from "./grow.ts";
import { SAME_LINE, type TextRow, textRows } from "./phrases.ts";
import type { Rule } from "./rules.ts";
import { seedsOf } from "./seeds.ts";
import { claim, isFree, linesIn, type Sheet, type SheetLine, wordsIn, wordsOf } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";
import { isCaption, isDatum } from "./tokens.ts";
import { isTable } from "./verdict.ts";

/** Shorter rules, in em, underline words or fractions. */
const MIN_WIDTH = 8;
/** Each stack of rules may cost a look at the whole page, and a drawing can have thousands. */
const MAX_STACKS = 64;
/** A band with more lines than this, and no gap in any, is not a row of a table. */
const MAX_PLAIN_LINES = 8;

/** The text between two rules; no rows if it cannot be part of a table. */
interface Band {
  bbox: Box;
  rows: TextRow[] | undefined;
}

/** Rules that start and end alike, from top to bottom; the widest first. */
function stacksOf(sheet: Sheet): Rule[][] {
  const { em } = sheet;
  const rules = gather(sheet.borders().horizontal, (level) =>
    level.rules.filter((rule) => rule.to - rule.from > MIN_WIDTH * em),
  );
  const alike = (list: Rule[], end: "from" | "to"): Rule[][] =>
    runsOf(
      sortBy(list, (each) => each[end]),
      (rule, _, first) => rule[end] - first[end] < em,
    );
  return map(
    gather(alike(rules, "from"), (group) => alike(group, "to")).filter((stack) => stack.length > 1),
    (stack) => sortBy(stack, (each) => each.at),
  ).sort(([a], [b]) => b.to - b.from - (a.to - a.from));
}

function rowsIn(sheet: Sheet, box: Box): TextRow[] | undefined {
  const { em, options } = sheet;
  const lines = linesIn(sheet, box);
  const widestHole = (options.rowGap + 2.5) * Math.max(em, lines[0]?.font.size ?? 0);
  if (lines.length === 0 && box[3] - box[1] > options.rowGap * em) return undefined;
  if (lines.some(({ y }, i) => y - (i > 0 ? lines[i - 1].y : box[1]) > widestHole)) return undefined;
  if (box[3] - (lines.at(-1)?.y ?? box[1]) > widestHole) return undefined;
  if (lines.some(({ bbox }) => bbox[0] < box[0] - OVERHANG * em || bbox[2] > box[2] + OVERHANG * em)) return undefined;
  if (share(lines, (line) => line.paragraph !== undefined && line.bbox[0] < box[0] + 3 * em) > 0.3) return undefined;
  if (!isFree(sheet, box) || share(lines, (line) => line.sideways) > 0.5) return undefined;
  const unparted = lines.length > MAX_PLAIN_LINES && !lines.some((line) => line.paragraph);
  if (unparted && seedsOf(lines, options.columnGap).length === 0) return undefined;
  return textRows(
    gather(lines, (line) => wordsOf(line, sheet)),
    sheet,
  );
}

function isParted(row: TextRow): boolean {
  return row.phrases.length > 1;
}

/** Whether the text above and below an empty band has different columns. */
function areDifferentTables(above: readonly TextRow[] = [], below: readonly TextRow[] = []): boolean {
  return (
    above.length > 1 &&
    below.length > 1 &&
    fullest(above).phrases.length !== fullest(below).phrases.length &&
    isParted(last(above))
  );
}

/** Whether labelled rows of few columns are followed by the header of a table with many more. */
function startsAnew(above: readonly TextRow[] = [], below: readonly TextRow[] = []): boolean {
  const head = below.find((row) => row.phrases.length > 2);
  if (!head || above.length < 2 || head.phrases.some(({ text }) => isDatum(text))) return false;
  const labelled = count(above, (row) => isParted(row) && row.bbox[0] < head.phrases[0].bbox[2]);
  return labelled > 1 && 2 * fullest(above).phrases.length <= head.phrases.length;
}

/** Whether the rows go on beside the rules, as in accounts that rule off only their figures. */
function goesOnSideways(rows: readonly TextRow[], box: Box, sheet: Sheet): boolean {
  const parted = rows.filter(isParted);
  const hasNeighbour = (row: TextRow, from: number, to: number, test: (line: SheetLine) => boolean): boolean =>
    linesIn(sheet, [from, row.y - SAME_LINE * row.em, to, row.y + SAME_LINE * row.em]).some(
      (line) => !line.paragraph && !line.sideways && test(line),
    );
  const lacksLabel = (row: TextRow): boolean =>
    isDatum(row.phrases[0].text) && hasNeighbour(row, Number.NEGATIVE_INFINITY, box[0], () => true);
  const lacksFigure = (row: TextRow): boolean =>
    hasNeighbour(row, box[2], box[2] + MIN_WIDTH * row.em, ({ line }) => isDatum(lineText(line)));
  return share(parted, lacksLabel) > 0.6 || share(parted, lacksFigure) > 0.6;
}

/** Where the table ends: a band may also hold the notes or the page number below it. */
function bottomOf(rows: readonly TextRow[], ruled: Box, sheet: Sheet): number {
  const model = fullest(rows);
  const isAside = (row: TextRow): boolean => model.phrases.length > 2 && isNote(row);
  let end = rows.findLastIndex((row) => isParted(row) && !isAside(row)) + 1;
  const isWrapped = (i: number): boolean =>
    rows[i].y - rows[i - 1].y < sheet.options.wrapPitch * rows[i].em && !isAside(rows[i]);
  while (end > 0 && end < rows.length && isWrapped(end)) end++;
  return end > 0 && end < rows.length ? rows[end - 1].bbox[3] : ruled[3];
}

/** The runs of bands that no caption, note or paragraph interrupts. */
function tableRuns(bands: readonly Band[]): Band[][] {
  let model: TextRow | undefined;
  const fits = map(bands, ({ rows }, i) => {
    const nearby = [...(rows ?? []), ...(bands[i + 1]?.rows ?? [])].filter(isParted);
    if (nearby.length > 0) model = fullest(nearby);
    const columns = model;
    if (!rows || !columns) return false;
    if (rows.length === 0 && areDifferentTables(bands[i - 1]?.rows, bands[i + 1]?.rows)) return false;
    const breaks = count(rows, (row) => interrupts(row, columns));
    return (
      breaks === 0 ||
      (breaks < count(rows, isParted) / 6 &&
        !rows.some((row) => isRunning(row.phrases[0]) || isCaption(row.phrases[0].text)))
    );
  });
  const runs = runsOf(
    [...bands.keys()],
    (i) => fits[i] && fits[i - 1] && !startsAnew(bands[i - 1].rows, bands[i].rows),
  ).filter(([i]) => fits[i]);
  return gather(runs, (indexes) => {
    const run = map(indexes, (i) => bands[i]);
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
  for (const stack of stacksOf(sheet).slice(0, MAX_STACKS)) {
    const bands = map(stack.slice(1), (rule, i): Band => {
      const bbox: Box = [rule.from - sheet.em / 2, stack[i].at, rule.to + sheet.em / 2, rule.at];
      return { bbox, rows: rowsIn(sheet, bbox) };
    });
    for (const run of tableRuns(bands)) {
      const rows = gather(run, (band) => band.rows ?? []);
      const [left, , right] = boxAround([run[0], ...rows]);
      const ruled: Box = [left, run[0].bbox[1], right, last(run).bbox[3]];
      if (!isFree(sheet, ruled) || goesOnSideways(rows, ruled, sheet)) continue;
      ruled[3] = bottomOf(rows, ruled, sheet);
      const box = growTable(
        sheet,
        ruled,
        rows.filter((row) => row.y < ruled[3]),
      );
      const table = cellsFromText(wordsIn(sheet, box), sheet);
      if (table && isTable(table, sheet, run.length > 1)) found.push(claim(sheet, table));
    }
  }
  return found;
}
