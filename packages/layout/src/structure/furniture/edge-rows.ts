import { type Block, hasGeometry, isFurniture, type Line, lineText, mainSpan, type Page } from "@pagewise/core";
import { gather, map, sortBy } from "../../arrays.ts";
import { lineAngle } from "../../segment/frame.ts";
import { isCaption, sizeOf } from "../blocks.ts";

/** Lines at one height near an edge of the page. A small table counts as one row. */
export interface EdgeRow {
  lines: Line[];
  /** From the edge of the page, in points; 0 in markup. */
  distance: number;
  /** To the next row inward, in em. In markup it is infinite between blocks and 0 within one. */
  gap: number;
}

/** Each side's rows, outermost first. Each turned line in the left or right margin is a side of its own. */
export type Sides = [top: EdgeRow[], bottom: EdgeRow[], ...turned: EdgeRow[][]];

const MOST_ROWS = 6;
/** More pieces side by side than this are the heading of a table. */
const MOST_PIECES = 4;
const LONGEST_LINE = 250;
const NOTE_MARK = /^\s*(?:[*†‡]+ ?\p{L}|\(\w\)\s+\S)/u;
const MOST_TABLE_ROWS = 3;
const MOST_TURNED_LINES = 8;
/** Turned lines lie within this share of the page's width from its edge. */
const SIDE_MARGIN = 0.1;

/** `reach` is the share of the page's height, at the top and at the bottom, to look in. */
export function edgeRowsOf(page: Page, reach: number): Sides {
  if (!hasGeometry(page)) {
    const blocks = page.blocks.filter((block) => !isFurniture(block));
    const isAllCode = blocks.every(({ role }) => role === "code");
    const top = flowRows(blocks.slice(0, MOST_ROWS), false, isAllCode);
    return [top, flowRows(blocks.slice(-MOST_ROWS).reverse(), true, isAllCode)];
  }
  return [placedRows(page, reach, false), placedRows(page, reach, true), ...turnedRows(page)];
}

function flowRows(blocks: readonly Block[], fromEnd: boolean, isAllCode: boolean): EdgeRow[] {
  const rows: EdgeRow[] = [];
  for (const { lines, table, role } of blocks) {
    if (lines.length + rows.length > MOST_ROWS || (role === "code" && !isAllCode)) break;
    const mostPieces = rows.length === 0 ? MOST_PIECES : 2;
    if ((table && table.rows > MOST_TABLE_ROWS) || lines.some((line) => isBodyLine(line, mostPieces))) break;
    const units = table ? [lines] : map(fromEnd ? lines.toReversed() : lines, (line) => [line]);
    units.forEach((unit, i) => {
      rows.push({ lines: unit, distance: 0, gap: i + 1 < units.length ? 0 : Number.POSITIVE_INFINITY });
    });
  }
  return rows;
}

function isBodyLine(line: Line, mostPieces: number): boolean {
  const text = lineText(line).trim();
  return text.length > LONGEST_LINE || text.split(/\s{3,}|\t+/).length > mostPieces || isNoteOrCaption(line);
}

function isNoteOrCaption({ spans }: Line): boolean {
  const first = spans[0];
  return first.superscript || NOTE_MARK.test(first.text) || isCaption(first.text);
}

interface Unit {
  lines: Line[];
  near: number;
  far: number;
  isBody: boolean;
}

function placedRows(page: Page, reach: number, fromBottom: boolean): EdgeRow[] {
  const limit = reach * page.height;
  const units = unitsNearEdge(page, limit, fromBottom);
  const rows: EdgeRow[] = [];
  for (let start = 0, end = 1; start < units.length && rows.length < MOST_ROWS; start = end++) {
    let { far } = units[start];
    for (; end < units.length && (units[end].near + units[end].far) / 2 < far; end++) {
      far = Math.max(far, units[end].far);
    }
    const row = units.slice(start, end);
    if (far > limit || row.some(({ isBody }) => isBody)) break;
    const lines = sortBy(
      gather(row, (unit) => unit.lines),
      (line) => line.bbox[0],
    );
    // A printer's slug has many pieces too, but at the foot of the page.
    if (!fromBottom && row.length > MOST_PIECES) break;
    const gap = ((units[end]?.near ?? page.height) - far) / (sizeOf(lines[0]) || 1);
    rows.push({ lines, distance: units[start].near, gap });
  }
  return rows;
}

/** The level lines and tables that start within `limit` of the edge or just beyond, nearest first. */
function unitsNearEdge({ blocks, height }: Page, limit: number, fromBottom: boolean): Unit[] {
  const units: Unit[] = [];
  const nearOf = ({ bbox }: Block | Line): number => (fromBottom ? height - bbox[3] : bbox[1]);
  const add = (node: Block | Line, lines: Line[], isBody: boolean): void => {
    const near = nearOf(node);
    if (near < 1.2 * limit) units.push({ lines, near, far: near + node.bbox[3] - node.bbox[1], isBody });
  };
  for (const block of blocks) {
    if (nearOf(block) >= 1.2 * limit || isFurniture(block)) continue;
    if (block.table) add(block, block.lines, block.table.rows > MOST_TABLE_ROWS);
    else for (const line of block.lines) if (lineAngle(line) === 0) add(line, [line], isNoteOrCaption(line));
  }
  return sortBy(units, (each) => each.near);
}

function turnedRows({ blocks, width }: Page): EdgeRow[][] {
  const sides: EdgeRow[][] = [];
  for (const { lines, bbox, table } of blocks) {
    const distance = Math.min(bbox[2], width - bbox[0]);
    if (table || distance > SIDE_MARGIN * width) continue;
    for (const line of lines) {
      if (mainSpan(line).rotation % 180 !== 0) sides.push([{ lines: [line], distance, gap: Number.POSITIVE_INFINITY }]);
    }
  }
  return sides.length > MOST_TURNED_LINES ? [] : sides;
}
