import { type Block, type ByteRange, NO_BOX, type SourceText } from "@pagewise/core";
import { BlockWriter } from "../block-writer.ts";
import { type Flow, Gap } from "./flow.ts";
import { Format, HEADING_LEVEL } from "./format.ts";
import { compactGrid } from "./grid.ts";
import { isGlued, type Piece, piecesIn } from "./pieces.ts";
import { isData, isLabel, readCells, type TextCell } from "./tables.ts";

/** A grid with more places than this for each cell is not written out in tabs. */
const SPARSEST_GRID = 32;
const NO_TABLE = -1;

export function htmlBlocks(flow: Flow, source: SourceText, range: ByteRange): Block[] {
  const writer = new BlockWriter();
  // The pieces of a table are held until its last, as only all of them tell what kind it is.
  let held: Piece[] = [];
  let table = NO_TABLE;
  const writeHeld = (): void => {
    if (held.length === 0) return;
    const cells = readCells(held, flow.cells);
    if (!flow.cells.nesting.has(table) && isData(cells)) writeTable(writer, cells);
    else writeLayout(writer, cells);
    held = [];
  };
  for (const piece of piecesIn(flow, source, range)) {
    const own = piece.cell < 0 ? NO_TABLE : flow.cells.table.values[piece.cell];
    if (own !== table) writeHeld();
    table = own;
    if (table === NO_TABLE) writeText(writer, piece);
    else held.push(piece);
  }
  writeHeld();
  return writer.finish();
}

function writeText(writer: BlockWriter, piece: Piece): void {
  if (piece.gap === Gap.block) writer.endBlock();
  else if (piece.gap === Gap.line) writer.endLine();
  else writer.append(piece.lead);
  const opensBlock = !writer.isInBlock;
  const block = writePiece(writer, piece, piece.gap >= Gap.line ? piece.lead : "");
  if (opensBlock) assignRole(block, piece);
}

function writePiece(writer: BlockWriter, piece: Piece, prefix: string): Block {
  if (piece.item?.marker) {
    const look = { font: piece.font, url: "", superscript: false, subscript: false };
    writer.write(`${prefix}${piece.item.marker} `, look, piece.start, piece.start);
    return writer.write(piece.text, piece, piece.start, piece.end);
  }
  return writer.write(prefix + piece.text, piece, piece.start, piece.end);
}

function assignRole(block: Block, { format, item }: Piece): void {
  if (format & HEADING_LEVEL) {
    block.role = "heading";
    block.level = format & HEADING_LEVEL;
  } else if (item) {
    block.role = "listItem";
    block.level = item.level;
  } else if (format & Format.keepsSpaces) block.role = "code";
}

/** Cells that only place text become paragraphs: a label leads its text, and one-line cells share a line. */
function writeLayout(writer: BlockWriter, cells: readonly TextCell[]): void {
  cells.forEach((cell, index) => {
    const before = cells[index - 1];
    const [first] = cell.pieces;
    if (before?.row === cell.row && first.gap === Gap.cell) {
      if (isLabel(before)) first.lead = " ";
      else if (hasSeveralLines(before) || hasSeveralLines(cell)) Object.assign(first, { gap: Gap.block, lead: "" });
    }
    for (const piece of cell.pieces) writeText(writer, piece);
  });
}

function hasSeveralLines(cell: TextCell): boolean {
  return cell.pieces.some((piece, index) => index > 0 && piece.gap >= Gap.line);
}

/** Each row is a line, with a tab for each column that it moves on, so that columns stay in place. */
function writeTable(writer: BlockWriter, cells: readonly TextCell[]): void {
  const { rows, columns } = compactGrid(cells);
  if (rows * columns > cells.length * SPARSEST_GRID) {
    writeLayout(writer, cells);
    return;
  }
  writer.endBlock();
  let block: Block | undefined;
  let before: TextCell | undefined;
  for (const cell of cells) {
    if (before?.row === cell.row) writer.append("\t".repeat(cell.column - before.column));
    else writer.endLine();
    const indent = before?.row === cell.row ? "" : "\t".repeat(cell.column);
    for (const piece of cell.pieces) {
      const isFirst = piece === cell.pieces[0];
      if (!isFirst && !isGlued(piece)) writer.append(" ");
      block = writePiece(writer, piece, isFirst ? indent : "");
    }
    before = cell;
  }
  writer.endBlock();
  if (!block) return;
  block.role = "table";
  block.table = {
    bbox: NO_BOX,
    rows,
    columns,
    cells: cells.map(({ text, row, column, rowSpan, columnSpan }) => ({
      text,
      bbox: NO_BOX,
      row,
      column,
      rowSpan,
      columnSpan,
    })),
  };
}
