import { type Block, boxHeight, boxWidth, type Line, lineText, overlapX, overlapY } from "@pagewise/core";
import { lineAngle, mainSpan, uprightBox } from "../segment/frame.ts";
import type { Slice } from "./slices.ts";

/** A line of running text fills at least this share of its column, unless it ends a paragraph. */
const FULL_LINE = 0.72;
const FEWEST_LINES = 3;
/** Three words, or a script that may do without spaces. */
const WORDS = /\S +\S+ +\S|\p{Lo}/u;
const SENTENCE_START = /^[^\p{Ll}\p{Lo}]/u;
/** Of the lines of running text, at least this share start in the middle of a sentence. */
const RUNNING_ON = 0.3;

/** Whether a column holds running text rather than the cells of a table or the labels of a form. */
export function isProse(column: Slice, leastWidth: number): boolean {
  const width = boxWidth(column.box);
  let [lines, full, runningOn] = [0, 0, 0];
  for (const block of column.units.flatMap((unit) => unit.blocks)) {
    if (block.role === "table") continue;
    for (const line of block.lines) {
      lines++;
      const text = lineText(line);
      if (lengthOf(line) > FULL_LINE * width && isLong(line, leastWidth * FULL_LINE) && WORDS.test(text)) full++;
      if (!SENTENCE_START.test(text)) runningOn++;
    }
  }
  return lines >= FEWEST_LINES && 2 * full >= lines && runningOn >= RUNNING_ON * lines;
}

/** If the page has columns written row by row, makes a block of each line that stands beside another. */
export function splitRows(blocks: readonly Block[], leastWidth: number): readonly Block[] {
  const withRows = new Set<Block>();
  let proseRows = 0;
  for (const block of blocks) {
    if (block.role !== undefined) continue;
    for (let i = 1; i < block.lines.length; i++) {
      const [before, line] = [block.lines[i - 1], block.lines[i]];
      if (!standsBeside(before, line)) continue;
      withRows.add(block);
      if (isLong(before, leastWidth * FULL_LINE) && isLong(line, leastWidth * FULL_LINE)) proseRows++;
    }
  }
  if (proseRows < FEWEST_LINES - 1) return blocks;
  return blocks.flatMap((block) => (withRows.has(block) ? block.lines.map(blockOf) : block));
}

export function blockOf(line: Line): Block {
  return { bbox: [...line.bbox], lines: [line] };
}

function standsBeside(a: Line, b: Line): boolean {
  const angle = lineAngle(a);
  const [first, second] = [uprightBox(a.bbox, angle), uprightBox(b.bbox, angle)];
  return overlapX(first, second) < 0 && overlapY(first, second) > boxHeight(first) / 4;
}

function lengthOf(line: Line): number {
  return boxWidth(uprightBox(line.bbox, lineAngle(line)));
}

function isLong(line: Line, ems: number): boolean {
  return lengthOf(line) > ems * mainSpan(line).font.size;
}
