import { IntList } from "@pagewise/core";

/** HTML's own bound on `colspan`. */
const WIDEST_SPAN = 1000;
const TALLEST_SPAN = 65534;

interface OpenTable {
  id: number;
  row: number;
  /** Of the open cell. */
  column: number;
  columnSpan: number;
  rowSpan: number;
  /** The open cell's number once it has text, else `BLANK` or `NO_CELL`. */
  cell: number;
  /** For each column, the first row that no cell from above reaches into. */
  freeFrom: number[];
}

const NO_CELL = -1;
const BLANK = -2;

/** The places in their tables of the cells that hold text, as parallel lists. */
export class TableCells {
  readonly table: IntList = new IntList();
  readonly row: IntList = new IntList();
  readonly column: IntList = new IntList();
  readonly rowSpan: IntList = new IntList();
  readonly columnSpan: IntList = new IntList();
  /** The tables with text in a table within them. */
  readonly nesting: Set<number> = new Set();
  private readonly open: OpenTable[] = [];
  private innermost: OpenTable | undefined;
  private tableCount = 0;

  openTable(): void {
    this.innermost = {
      id: this.tableCount++,
      row: 0,
      column: 0,
      columnSpan: 0,
      rowSpan: 1,
      cell: NO_CELL,
      freeFrom: [],
    };
    this.open.push(this.innermost);
  }

  closeTable(): void {
    this.open.pop();
    this.innermost = this.open.at(-1);
  }

  /** Called at both ends of a row, since either tag may be missing. */
  endRow(): void {
    const table = this.innermost;
    if (!table || table.columnSpan === 0) return;
    table.row++;
    table.column = 0;
    table.columnSpan = 0;
  }

  openCell(columnSpan: number, rowSpan: number): void {
    const table = this.innermost;
    if (!table) return;
    const { freeFrom } = table;
    table.column += table.columnSpan;
    while (table.column < freeFrom.length && freeFrom[table.column] > table.row) table.column++;
    table.columnSpan = Math.min(Math.max(1, columnSpan), WIDEST_SPAN);
    table.rowSpan = Math.min(Math.max(1, rowSpan), TALLEST_SPAN);
    table.cell = BLANK;
    if (table.rowSpan === 1) return;
    const end = Math.min(table.column + table.columnSpan, WIDEST_SPAN);
    while (freeFrom.length < end) freeFrom.push(0);
    freeFrom.fill(table.row + table.rowSpan, table.column, end);
  }

  closeCell(): void {
    if (this.innermost) this.innermost.cell = NO_CELL;
  }

  /** The last cell with text if it is in the open row, else -1. */
  neighbour(): number {
    const table = this.innermost;
    const last = this.table.length - 1;
    return table && last >= 0 && this.table.values[last] === table.id && this.row.values[last] === table.row
      ? last
      : -1;
  }

  /** The number of the open cell, which is about to get text; -1 outside cells. */
  current(): number {
    const table = this.innermost;
    if (!table) return NO_CELL;
    if (table.cell !== BLANK) return table.cell;
    if (this.open.length > 1) this.nesting.add(this.open[this.open.length - 2].id);
    table.cell = this.table.length;
    this.table.push(table.id);
    this.row.push(table.row);
    this.column.push(table.column);
    this.rowSpan.push(table.rowSpan);
    this.columnSpan.push(table.columnSpan);
    return table.cell;
  }
}
