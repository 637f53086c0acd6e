import { Gap } from "./flow.ts";
import { Format, HEADING_LEVEL } from "./format.ts";
import type { Place } from "./grid.ts";
import { isGlued, type Piece } from "./pieces.ts";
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
const TRAILS_NUMBER = /^(?:[)%*†,\s]|\(\w{1,2}\)){1,12}$/;
const ENDS_VALUE = /[\d)%—–-]$/;
const YEAR = /(?:19|20)\d\d$/;
const NUMBER_START = /^[(\d.—–−-]/;
const BULLET = /^(?:[^\p{L}\p{N}\s$€£¥%]{1,3}|o)$/u;
const ENUMERATOR = /^(?:[([]?(?:\d{1,3}|[a-z]{1,2}|[ivxl]{1,6})[.)\]]|\(\d{1,3}\)\(\w\)|\d{1,2}(?:\.\d{1,2})+\.?)$/i;
const HEADING_LABEL = /^(?:item|note|part|section|article)\s*[\divx]+[a-z]?(?:\.\d+)?(?:\(\w\))?\s?[.:—–-]?$/i;

/** The cells of one table, with a currency sign, `)` or `%` that has a cell of its own back at its number. */
export function readCells(pieces: readonly Piece[], places: TableCells): TextCell[] {
  const parts = groupByCell(pieces, places);
  const valueColumns = new Set(parts.filter(({ text }) => !TRAILS_NUMBER.test(text)).map((cell) => cell.column));
  const cells: TextCell[] = [];
  for (const cell of parts) {
    const before = cells.at(-1);
    if (before?.row !== cell.row || before.text.length > MOST_CHARACTERS_IN_CELL) cells.push(cell);
    else if (OPENS_NUMBER.test(before.text) && NUMBER_START.test(cell.text)) {
      glue(before, cell, "");
      before.columnSpan = cell.column + cell.columnSpan - before.column;
      before.rowSpan = Math.min(before.rowSpan, cell.rowSpan);
    } else if (closesNumber(before, cell, valueColumns)) glue(before, cell, "");
    else if (isFootnoteMark(before, cell, valueColumns)) glue(before, cell, " ");
    else cells.push(cell);
  }
  return cells;
}

function groupByCell(pieces: readonly Piece[], places: TableCells): TextCell[] {
  const cells: TextCell[] = [];
  for (const piece of pieces) {
    const last = cells.at(-1);
    if (last?.pieces[0].cell === piece.cell) {
      last.pieces.push(piece);
      last.text += isGlued(piece) ? piece.text : ` ${piece.text}`;
      continue;
    }
    cells.push({
      row: places.row.values[piece.cell],
      column: places.column.values[piece.cell],
      rowSpan: places.rowSpan.values[piece.cell],
      columnSpan: places.columnSpan.values[piece.cell],
      pieces: [piece],
      text: piece.text,
    });
  }
  return cells;
}

/** "(3)" is a negative number, unless it is raised or hangs on a value in a column that has no values. */
function isFootnoteMark(before: TextCell, cell: TextCell, valueColumns: ReadonlySet<number>): boolean {
  if (!touches(before, cell) || !ENDS_VALUE.test(before.text)) return false;
  if (cell.pieces.every((piece) => piece.superscript)) return true;
  return TRAILS_NUMBER.test(cell.text) && !valueColumns.has(cell.column);
}

/** A lone `%` after a word or a year, or away from any number, heads a column of values. */
function closesNumber(before: TextCell, cell: TextCell, valueColumns: ReadonlySet<number>): boolean {
  if (!CLOSES_NUMBER.test(cell.text)) return false;
  if (cell.text.startsWith(")")) return true;
  if (!ENDS_VALUE.test(before.text) || before.text.endsWith("%")) return false;
  return !valueColumns.has(cell.column) || (touches(before, cell) && !YEAR.test(before.text));
}

function touches(before: Place, cell: Place): boolean {
  return cell.column === before.column + before.columnSpan;
}

function glue(cell: TextCell, next: TextCell, space: "" | " "): void {
  next.pieces[0].gap = space ? Gap.space : Gap.none;
  next.pieces[0].lead = space;
  for (const piece of next.pieces) cell.pieces.push(piece);
  cell.text += space + next.text;
}

/** Whether a cell is the bullet, number or "Item 1." of the text beside it. */
export function isLabel(cell: TextCell): boolean {
  const isRaised = cell.text.length <= 3 && cell.pieces[0].superscript;
  return isRaised || BULLET.test(cell.text) || ENUMERATOR.test(cell.text) || HEADING_LABEL.test(cell.text);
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
