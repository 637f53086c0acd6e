import { type Block, type Line, NO_BOX, type Page, type Span } from "@pagewise/core";

export interface Piece extends Partial<Pick<Span, "url" | "superscript" | "subscript">> {
  text: string;
  size?: number;
  bold?: boolean;
  italic?: boolean;
  monospace?: boolean;
}

export function line(content: string | (string | Piece)[], more: Partial<Line> = {}): Line {
  const spans = [content].flat().map((piece): Span => {
    const { size = 10, bold = false, italic = false, monospace = false, ...rest } = toPiece(piece);
    const font = { name: "", size, weight: 400, flags: 0, bold, italic, monospace };
    const place = { bbox: NO_BOX, rotation: 0, charStartIdx: 0, charEndIdx: 0 };
    return { ...place, font, url: "", superscript: false, subscript: false, ...rest };
  });
  spans[spans.length - 1].text += "\n";
  return { bbox: NO_BOX, spans, start: more.bbox ? undefined : 0, ...more };
}

function toPiece(piece: string | Piece): Piece {
  return typeof piece === "string" ? { text: piece } : piece;
}

export function block(content: string | (string | Line)[], more: Partial<Block> = {}): Block {
  const lines = [content].flat().map((each) => (typeof each === "string" ? line(each) : each));
  return { bbox: lines[0].bbox, lines, ...more };
}

export function pages(...contents: Block[][]): Page[] {
  const paper = { bbox: NO_BOX, width: 0, height: 0, rotation: 0, refs: [], flags: [] };
  return contents.map((blocks, page) => ({ ...paper, page, blocks, label: String(page + 7) }));
}

/** A table block of `[text, row, column, rowSpan, columnSpan]`. */
export function table(rows: number, columns: number, ...places: [string, number, number, number?, number?][]): Block {
  const cells = places.map(([text, row, column, rowSpan = 1, columnSpan = 1]) => {
    return { text, row, column, rowSpan, columnSpan, bbox: NO_BOX };
  });
  return block("cells", { role: "table", table: { bbox: NO_BOX, rows, columns, cells } });
}
