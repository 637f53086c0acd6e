import { boxHeight, boxWidth, hasGeometry, type Line, type Page, type Plugin, withDefaults } from "@pagewise/core";
import { count, gather, map } from "../arrays.ts";
import { findAlignedText } from "./aligned-text.ts";
import type { Draft } from "./draft.ts";
import { TABLE_DEFAULTS, type TableOptions } from "./options.ts";
import { placeTables } from "./place.ts";
import { findRuledBands } from "./ruled-bands.ts";
import { findRuledGrids } from "./ruled-grids.ts";
import { quarterOf, Sheet } from "./sheet.ts";

/** The directions that enough of the lines run in to make a table, the commonest first. */
function quartersOf(lines: readonly Line[]): number[] {
  const counts = [0, 0, 0, 0];
  for (const line of lines) {
    const quarter = quarterOf(line);
    if (quarter >= 0) counts[quarter]++;
  }
  return [0, 1, 2, 3].filter((quarter) => counts[quarter] > 1).sort((a, b) => counts[b] - counts[a]);
}

/** The sheets of the page that a pass last found nothing on, for the next pass to use again. */
let spare = new WeakMap<Page, { lines: Line[]; sheets: Sheet[] }>();

function sheetsOf(page: Page, lines: Line[], options: TableOptions): Sheet[] {
  const known = spare.get(page);
  const isCurrent = known?.lines.length === lines.length && known.lines.every((line, i) => line === lines[i]);
  if (isCurrent && known.sheets.every((sheet) => sheet.options.ruleGap === options.ruleGap)) {
    for (const sheet of known.sheets) sheet.options = options;
    return known.sheets;
  }
  const sheets = map(quartersOf(lines), (quarter) => new Sheet(page, quarter, options));
  spare = new WeakMap([[page, { lines, sheets }]]);
  return sheets;
}

function markTables(page: Page, find: (sheet: Sheet) => Draft[], options: TableOptions): void {
  if (!hasGeometry(page)) return;
  const lines = gather(page.blocks, (block) => (block.role === undefined ? block.lines : []));
  let hasChanged = false;
  for (const drawn of sheetsOf(page, lines, options)) {
    const sheet = hasChanged ? new Sheet(page, drawn.quarter, options) : drawn;
    const drafts = find(sheet);
    if (drafts.length === 0) continue;
    placeTables(page, drafts, sheet);
    hasChanged = true;
  }
}

/** Turns text inside crossing rules into table blocks. */
export function markGridTables(page: Page, options: TableOptions = TABLE_DEFAULTS): void {
  const rules = page.drawings?.rules ?? [];
  const tall = count(rules, (rule) => boxHeight(rule) > boxWidth(rule));
  if (tall > 0 && rules.length > Math.max(2, tall)) markTables(page, findRuledGrids, options);
}

/** Turns columns of text between horizontal rules, or in shaded rows, into table blocks. */
export function markBandedTables(page: Page, options: TableOptions = TABLE_DEFAULTS): void {
  const { rules = [], fills = [] } = page.drawings ?? {};
  if (rules.length > 1 || fills.length > 0) markTables(page, findRuledBands, options);
}

/** Turns text that lines up in rows and columns into table blocks. */
export function markAlignedTables(page: Page, options: TableOptions = TABLE_DEFAULTS): void {
  markTables(page, findAlignedText, options);
}

function tablePlugin(name: string, mark: typeof markGridTables, given?: Partial<TableOptions>): Plugin {
  const options = withDefaults(name, TABLE_DEFAULTS, given);
  return { name, provides: "tables", needs: ["rules", "words"], pagePass: (page) => mark(page, options) };
}

export function gridTables(options?: Partial<TableOptions>): Plugin {
  return tablePlugin("grid-tables", markGridTables, options);
}

export function bandedTables(options?: Partial<TableOptions>): Plugin {
  return tablePlugin("banded-tables", markBandedTables, options);
}

export function alignedTables(options?: Partial<TableOptions>): Plugin {
  return tablePlugin("aligned-tables", markAlignedTables, options);
}
