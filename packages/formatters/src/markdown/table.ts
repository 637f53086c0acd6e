import type { Cell, Table } from "@pagewise/core";
import { escapeHtml, escapeInline, withoutControls } from "./escape.ts";

/** A pipe table, or an HTML table where cells span, which pipes cannot say. */
export function writeTable(table: Table): string {
  return table.cells.some((cell) => cell.rowSpan > 1 || cell.columnSpan > 1) ? htmlTable(table) : pipeTable(table);
}

function pipeTable({ rows, columns, cells }: Table): string {
  const grid = Array.from({ length: rows }, () => new Array<string>(columns).fill(""));
  for (const cell of cells) grid[cell.row][cell.column] = escapeInline(cellText(cell)).replaceAll("|", "\\|");
  grid.splice(1, 0, new Array<string>(columns).fill("---"));
  return grid.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function htmlTable({ rows, columns, cells }: Table): string {
  const grid = Array.from({ length: rows }, () => new Array<string>(columns).fill("<td></td>"));
  for (const cell of cells) {
    const { row, column, rowSpan, columnSpan } = cell;
    for (const covered of grid.slice(row, row + rowSpan)) covered.fill("", column, column + columnSpan);
  }
  for (const cell of cells) {
    const spans = spanAttribute("colspan", cell.columnSpan) + spanAttribute("rowspan", cell.rowSpan);
    grid[cell.row][cell.column] = `<td${spans}>${escapeHtml(cellText(cell))}</td>`;
  }
  // The spaces keep cells apart for whoever strips the tags, as search indexes do.
  return `<table>\n${grid.map((row) => `<tr>${row.filter(Boolean).join(" ")}</tr>\n`).join("")}</table>`;
}

function spanAttribute(name: string, span: number): string {
  return span > 1 ? ` ${name}="${span}"` : "";
}

function cellText({ text }: Cell): string {
  return withoutControls(text).trim();
}
