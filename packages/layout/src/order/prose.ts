import {
  type Block,
  boxHeight,
  boxWidth,
  createBlock,
  type Line,
  lineText,
  mainSpan,
  overlapX,
  overlapY,
} from "@pagewise/core";
import { gather, map } from "../arrays.ts";
import { lineAngle, uprightBox } from "../segment/frame.ts";
import type { Slice } from "./slices.ts";

/** A line of running text fills at least this share of its column, unless it ends a paragraph. */
const FULL_LINE = 0.72;
const FEWEST_LINES = 3;
/** Three words, or a script that may do without spaces. */
const WORDS = /\S +\S+ +\S|\p{Lo}/u;
const RUNS_ON = /^[\p{Ll}\p{Lo}]|[,-]$/u;
/** Of the lines of running text, at least this share start or end in mid-sentence. */
const RUNNING_ON = 0.3;

/** Whether a column holds running text rather than the cells of a table or the labels of a form. */
export function isProse(column: Slice, leastWidth: number): boolean {
  const width = boxWidth(column.box);
  let [length, fullLength, full, runningOn] = [0, 0, 0, 0];
  for (const { blocks } of column.units) {
    for (const block of blocks) {
      if (block.role === "table") continue;
      for (const line of block.lines) {
        const text = lineText(line);
        length += text.length;
        if (lengthOf(line) < FULL_LINE * width || !isLong(line, leastWidth * FULL_LINE) || !WORDS.test(text)) continue;
        fullLength += text.length;
        full++;
        if (RUNS_ON.test(text)) runningOn++;
      }
    }
  }
  return full >= FEWEST_LINES && 2 * fullLength >= length && runningOn >= RUNNING_ON * full;
}

/** If the page has columns written row by row, makes a block of each line that stands beside another. */
export function splitRows(blocks: readonly Block[], leastWidth: number): readonly Block[] {
  const withRows = new Set<Block>();
  let proseRows = 0;
  for (const block of blocks) {
    if (block.role !== undefined) continue;
    let lastLong: Line | undefined;
    block.lines.forEach((line, i) => {
      if (i > 0 && standsBeside(block.lines[i - 1], line)) withRows.add(block);
      if (!isLong(line, leastWidth * FULL_LINE)) return;
      if (lastLong !== undefined && standsBeside(lastLong, line)) proseRows++;
      lastLong = line;
    });
  }
  if (proseRows < FEWEST_LINES - 1) return blocks;
  return gather(blocks, (block) => (withRows.has(block) ? map(block.lines, blockOf) : block));
}

export function blockOf(line: Line): Block {
  return createBlock([...line.bbox], [line]);
}

function standsBeside(a: Line, b: Line): boolean {
  const angle = lineAngle(a);
  const first = uprightBox(a.bbox, angle);
  const second = uprightBox(b.bbox, angle);
  return overlapX(first, second) < 0 && overlapY(first, second) > boxHeight(first) / 4;
}

function lengthOf(line: Line): number {
  return boxWidth(uprightBox(line.bbox, lineAngle(line)));
}

function isLong(line: Line, ems: number): boolean {
  return lengthOf(line) > ems * mainSpan(line).font.size;
}
