import { type Block, type Box, isFurniture, type Line, type LineIndex, type Page } from "@pagewise/core";
import { piece } from "./page-number-block.ts";

/** The page's blocks from the index's line `from` up to its line `to`. Without one, that end stays open. */
export function clipPage(page: Page, index: LineIndex, from: number | undefined, to: number | undefined): Block[] {
  if (from === undefined && to === undefined) return page.blocks;
  const lines = page.blocks.flatMap((block) => block.lines);
  const first = from === undefined ? 0 : positionAmong(lines, index, from);
  const kept = new Set(lines.slice(first, to === undefined ? undefined : positionAmong(lines, index, to)));
  const blocks = page.blocks.flatMap((block) => {
    const own = block.lines.filter((line) => kept.has(line));
    return own.length === block.lines.length ? block : piece(block, own);
  });
  // Later pages may repeat a heading as their running head; it still opens its section.
  if (from !== undefined && blocks.length > 0) {
    const { role, continues, ...opening } = blocks[0];
    blocks[0] = role && !isFurniture(blocks[0]) ? { ...opening, role } : opening;
  }
  return blocks;
}

/** Where a line of the index is among the page's. Passes may have cut or joined lines, so the nearest will do. */
function positionAmong(lines: readonly Line[], index: LineIndex, line: number): number {
  if (!index.sheets) {
    const position = lines.findIndex(({ end = 0 }) => end > index.start[line]);
    return position < 0 ? lines.length : position;
  }
  const [x, y] = index.sheets.place(line).bbox;
  const remoteness = ([left, top, right]: Box): number => Math.abs(top - y) + Math.max(left - x, x - right, 0);
  return lines.reduce((best, { bbox }, at) => (remoteness(bbox) < remoteness(lines[best].bbox) ? at : best), 0);
}
