import {
  type Block,
  type Box,
  type ByteRange,
  type Cell,
  type Char,
  type Font,
  hasGeometry,
  type Line,
  NO_BOX,
  type Page,
  type Span,
  type Table,
} from "@pagewise/core";
import { boxToJson, points } from "./numbers.ts";

// The text is put together directly: renaming keys for JSON.stringify would copy the whole model first.

const fontTexts: WeakMap<Font, string> = new WeakMap();

/** A page in pdftext's JSON shape, on one line. */
export function pageToJson(page: Page): string {
  const size = hasGeometry(page) ? `"width":${points(page.width)},"height":${points(page.height)},` : "";
  return (
    `{"page":${page.page},${place(page)}${size}"rotation":${page.rotation},` +
    `${optional("label", page.label)}${optional("document", page.document)}"flags":${JSON.stringify(page.flags)},` +
    `"blocks":${list(page.blocks, blockToJson)},"refs":${JSON.stringify(page.refs)}}`
  );
}

function blockToJson(block: Block): string {
  const table = block.table ? `"table":${tableToJson(block.table)},` : "";
  const role = optional("role", block.role) + optional("level", block.level) + optional("continues", block.continues);
  return `{${place(block)}${role}${table}"lines":${list(block.lines, lineToJson)}}`;
}

function tableToJson({ rows, columns, cells }: Table): string {
  return `{"rows":${rows},"columns":${columns},"cells":${list(cells, cellToJson)}}`;
}

function cellToJson(cell: Cell): string {
  return (
    `{"text":${JSON.stringify(cell.text)},${place(cell)}"row":${cell.row},"column":${cell.column},` +
    `"row_span":${cell.rowSpan},"column_span":${cell.columnSpan}}`
  );
}

function lineToJson(line: Line): string {
  return `{${place(line)}${optional("hyphen", line.hyphen)}"spans":${list(line.spans, spanToJson)}}`;
}

function spanToJson(span: Span): string {
  const chars = span.chars ? `,"chars":${list(span.chars, charToJson)}` : "";
  return (
    `{"text":${JSON.stringify(span.text)},${place(span)}"rotation":${span.rotation},` +
    `"char_start_idx":${span.charStartIdx},"char_end_idx":${span.charEndIdx},"font":${fontToJson(span.font)},` +
    `"url":${span.url === "" ? '""' : JSON.stringify(span.url)},${optional("invisible", span.invisible)}` +
    `"superscript":${span.superscript},"subscript":${span.subscript}${chars}}`
  );
}

function charToJson(char: Char): string {
  return (
    `{"char":${JSON.stringify(char.char)},"bbox":${boxToJson(char.bbox)},"rotation":${char.rotation},` +
    `"font":${fontToJson(char.font)},"char_idx":${char.charIdx}}`
  );
}

function fontToJson(font: Font): string {
  let text = fontTexts.get(font);
  if (text === undefined) {
    const { name, size, weight, flags, bold, italic } = font;
    text = JSON.stringify({ name, size, weight, flags, bold, italic });
    fontTexts.set(font, text);
  }
  return text;
}

/** A node's byte range if it has one, else its box. */
function place(node: { bbox: Box } & Partial<ByteRange>): string {
  if (node.start !== undefined) return `"start":${node.start},"end":${node.end},`;
  return node.bbox === NO_BOX ? "" : `"bbox":${boxToJson(node.bbox)},`;
}

function optional(key: string, value: unknown): string {
  return value === undefined ? "" : `"${key}":${JSON.stringify(value)},`;
}

function list<Item>(items: readonly Item[], toJson: (item: Item) => string): string {
  let text = "[";
  for (let i = 0; i < items.length; i++) text += i === 0 ? toJson(items[i]) : `,${toJson(items[i])}`;
  return `${text}]`;
}
