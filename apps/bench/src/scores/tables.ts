import { DomUtils, parseDocument } from "htmlparser2";
import { readLabels, stemOf } from "../inputs.ts";
import type { Item, Scores, Settings } from "../types.ts";
import { renderMarkdown } from "./markdown.ts";
import { bagF1, mean, wordsOf } from "./similarity.ts";

type Element = ReturnType<typeof DomUtils.findAll>[number];

/** Rows of cells; a spanning cell is the same object in each place that it covers. */
type Grid = ({ text: string } | undefined)[][];

/** The cell adjacency F1 of ICDAR 2013 against `NAME-str.xml`, read from each tool's Markdown. */
export function tableScores(outputs: unknown[], items: readonly Item[], settings: Settings): Scores {
  const perDocument = items.flatMap(({ path }, i) => {
    // Labellings "a" and "b" of one document are both accepted.
    const stems = [stemOf(path), ...["a", "b"].map((letter) => stemOf(path).replace(/[ab]$/, letter))];
    const labellings = stems.flatMap((stem) => readLabels(settings, `${stem}-str.xml`) ?? []);
    if (labellings.length === 0) return [];
    const found = relationsInMarkdown(outputs[i]);
    return Math.max(...labellings.map((xml) => bagF1(found, relationsInLabels(xml))));
  });
  return perDocument.length === 0 ? {} : { "table F1": mean(perDocument) };
}

export function relationsInMarkdown(markdown: unknown): string[] {
  return DomUtils.getElementsByTagName("table", renderMarkdown(markdown)).flatMap((table) => {
    const grid: Grid = [];
    for (const [row, line] of DomUtils.getElementsByTagName("tr", table).entries()) {
      let column = 0;
      for (const cell of DomUtils.findAll(({ name }) => name === "td" || name === "th", line.children)) {
        while (grid[row]?.[column]) column++;
        const { rowspan = 1, colspan = 1 } = cell.attribs;
        place(grid, cell, [row, row + Number(rowspan) - 1], [column, column + Number(colspan) - 1]);
      }
    }
    return relations(grid);
  });
}

export function relationsInLabels(xml: string): string[] {
  return DomUtils.getElementsByTagName("region", parseDocument(xml, { xmlMode: true })).flatMap((region) => {
    const grid: Grid = [];
    for (const cell of DomUtils.getElementsByTagName("cell", region)) {
      // Some labels count from -1.
      const extent = (axis: string): number[] =>
        ["start", "end"].map((edge) => 1 + Number(cell.attribs[`${edge}-${axis}`] ?? cell.attribs[`start-${axis}`]));
      place(grid, cell, extent("row"), extent("col"));
    }
    return relations(grid);
  });
}

function place(grid: Grid, element: Element, [top, bottom]: number[], [left, right]: number[]): void {
  const cell = { text: wordsOf(DomUtils.textContent(element)).join("") };
  for (let row = top; row <= bottom; row++) {
    grid[row] ??= [];
    for (let column = left; column <= right; column++) grid[row][column] = cell;
  }
}

/** Each cell's nearest filled neighbours to the right and below. */
function relations(sparse: Grid): string[] {
  const rows = sparse.filter(Boolean);
  const width = Math.max(0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, column) => rows.map((row) => row[column]));
  return [...pairsAlong(rows, "right"), ...pairsAlong(columns, "below")];
}

function pairsAlong(lines: Grid, direction: string): string[] {
  const neighbours = new Map<{ text: string }, Set<{ text: string }>>();
  for (const line of lines) {
    const cells = [...new Set(line)].flatMap((cell) => (cell?.text ? cell : []));
    for (let i = 1; i < cells.length; i++)
      neighbours.set(cells[i - 1], (neighbours.get(cells[i - 1]) ?? new Set()).add(cells[i]));
  }
  return [...neighbours].flatMap(([from, all]) => [...all].map((to) => `${from.text} ${direction} ${to.text}`));
}
