import { Gap } from "./flow.ts";
import { Format, HEADING_LEVEL } from "./format.ts";
import type { Place } from "./grid.ts";
import type { Passage, Piece } from "./passages.ts";
import type { TableCells } from "./table-cells.ts";

export interface TextCell extends Place {
  pieces: Piece[];
  /** On one line. */
  text: string;
}

/** A cell with more paragraphs or characters than this holds a page's text, not a value. */
const MOST_BLOCKS_IN_CELL = 12;
const MOST_CHARACTERS_IN_CELL = 3000;

const OPENS_NUMBER = /^(?:\(?(?:[A-Z]{0,3}\$|[€£¥₹])\s?\(?|\()$/;
const CLOSES_NUMBER = /^(?:\)\s?%?|%\s?\)?)(?:\s?(?:\(\w{1,2}\)|\*+))*$/;
const NUMBER_START = /^[(\d.—–−-]/;
const BULLET = /^(?:[^\p{L}\p{N}\s$€£¥%]{1,3}|o)$/u;
const ENUMERATOR = /^(?:[([]?(?:\d{1,3}|[a-z]{1,2}|[ivxl]{1,6})[.)\]]|\(\d{1,3}\)\(\w\)|\d{1,2}(?:\.\d{1,2})+\.?)$/i;
const HEADING_LABEL = /^(?:item|note|part|section|article)\s*[\divx]+[a-z]?(?:\.\d+)?(?:\(\w\))?\s?[.:—–-]?$/i;

/** The cells of one table, with a currency sign, `)` or `%` that has a cell of its own back at its number. */
export function readCells(passages: readonly Passage[], places: TableCells): TextCell[] {
  const cells: TextCell[] = [];
  for (const { cell: id, pieces } of passages) {
    const cell = {
      row: places.row.values[id],
      column: places.column.values[id],
      rowSpan: places.rowSpan.values[id],
      columnSpan: places.columnSpan.values[id],
      pieces,
      text: pieces
        .map((piece, index) => (index > 0 && piece.gap !== Gap.none ? ` ${piece.text}` : piece.text))
        .join(""),
    };
    const before = cells.at(-1);
    if (before?.row !== cell.row) cells.push(cell);
    else if (OPENS_NUMBER.test(before.text) && NUMBER_START.test(cell.text)) {
      glue(before, cell);
      before.columnSpan = cell.column + cell.columnSpan - before.column;
      before.rowSpan = Math.min(before.rowSpan, cell.rowSpan);
    } else if (closesNumber(before, cell)) glue(before, cell);
    else cells.push(cell);
  }
  return cells;
}

/** A lone `%` after a word is the heading of a column. */
function closesNumber(before: TextCell, cell: TextCell): boolean {
  if (!CLOSES_NUMBER.test(cell.text) || before.text.length > MOST_CHARACTERS_IN_CELL) return false;
  return cell.text.startsWith(")") || /[\d)—–-]$/.test(before.text);
}

function glue(cell: TextCell, next: TextCell): void {
  next.pieces[0].gap = Gap.none;
  next.pieces[0].lead = "";
  for (const piece of next.pieces) cell.pieces.push(piece);
  cell.text += next.text;
}

/** Whether a cell is the bullet, number or "Item 1." of the text beside it. */
export function isLabel(cell: TextCell): boolean {
  const isFootnoteMark = cell.text.length <= 3 && (cell.pieces[0].format & Format.superscript) !== 0;
  return isFootnoteMark || BULLET.test(cell.text) || ENUMERATOR.test(cell.text) || HEADING_LABEL.test(cell.text);
}

/** Whether the cells hold data in rows and columns, rather than place text on the page. */
export function isData(cells: readonly TextCell[]): boolean {
  if (cells[0].row === cells[cells.length - 1].row || cells.some(holdsProse)) return false;
  return cells.some((cell, index) => {
    const next = cells[index + 1];
    return next?.row === cell.row && !(isLabel(cell) && /\p{L}/u.test(next.text));
  });
}

function holdsProse({ pieces, text }: TextCell): boolean {
  if (text.length > MOST_CHARACTERS_IN_CELL) return true;
  const blocks = pieces.filter((piece, index) => index > 0 && piece.gap === Gap.block).length + 1;
  if (blocks > MOST_BLOCKS_IN_CELL) return true;
  return pieces.some(
    ({ format, gap }) => (blocks > 1 && format & HEADING_LEVEL) || (gap === Gap.line && format & Format.keepsSpaces),
  );
}
