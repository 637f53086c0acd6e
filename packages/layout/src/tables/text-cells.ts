import { boxAround, centreX, firstWhere } from "@pagewise/core";
import { gather, last, map, measure, sortBy } from "../arrays.ts";
import { findColumns, placeInColumns } from "./columns.ts";
import { addFillers, type Draft, type DraftCell, tidy } from "./draft.ts";
import { headerCells, headerLength } from "./header.ts";
import { type TextRow, textRows } from "./phrases.ts";
import { findRows } from "./rows.ts";
import { levelsBetween, ruleWithin } from "./rules.ts";
import type { Sheet, Word } from "./sheet.ts";

/** The cells of one row: phrases that share a column are joined. */
export function rowCells(lines: readonly TextRow[], row: number): DraftCell[] {
  const cells: DraftCell[] = [];
  for (const phrase of sortBy(
    gather(lines, (line) => line.phrases),
    (phrase) => phrase.first,
  )) {
    const cell = cells.at(-1);
    if (cell && phrase.first <= cell.last) {
      cell.last = Math.max(cell.last, phrase.last);
      for (const word of phrase.words) cell.words.push(word);
    } else cells.push({ top: row, bottom: row, first: phrase.first, last: phrase.last, words: [...phrase.words] });
  }
  return cells;
}

function hasTypedRule(fillers: readonly Word[], above: TextRow, below: TextRow): boolean {
  const next = fillers[firstWhere(fillers.length, (at) => fillers[at].source.y > above.bbox[3])];
  return next !== undefined && next.source.y < below.bbox[1];
}

/** Reads rows and columns from how the words line up, and from whatever rules there are. */
export function cellsFromText(words: readonly Word[], sheet: Sheet): Draft | undefined {
  const lines = textRows(words, sheet);
  if (lines.length === 0) return undefined;
  const box = boxAround(words);
  const columns = findColumns(lines, sheet);
  for (const line of lines) placeInColumns(line, columns);

  const levels = sheet.borders().horizontal;
  const fillers = words.filter((word) => word.filler);
  const typedRule = lines.findIndex((line, i) => i > 0 && hasTypedRule(fillers, lines[i - 1], line));
  const headed = typedRule > 0 && typedRule < lines.length / 2 ? typedRule : headerLength(lines, levels);
  const header = lines.slice(0, headed);
  const body = findRows(lines.slice(headed), columns, sheet);
  const cells = headerCells(header, columns, sheet).concat(gather(body, (row, i) => rowCells(row, headed + i)));

  const rows = [...map(header, (line) => [line]), ...body];
  const edges = measure(rows.slice(1), (row, i) => {
    const below = row[0];
    const above = last(rows[i]);
    const x = centreX(below.phrases[0].bbox);
    return (
      levelsBetween(levels, above.y, below.y).find((level) => ruleWithin(level, x, x))?.at ?? (above.y + below.y) / 2
    );
  });
  return addFillers(tidy({ xs: [box[0], ...columns.cuts, box[2]], ys: [box[1], ...edges, box[3]], cells }), fillers);
}
