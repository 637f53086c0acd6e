import { type Block, boxWidth, type Line, lineText } from "@pagewise/core";
import { isBeside } from "./breaks.ts";
import { withoutControls } from "./escape.ts";

/** Text placed further right than this many characters is not padded to its place. */
const WIDEST_LISTING = 200;

/** One fenced block. Its parts are set apart by a blank line, unless they continue each other. */
export function writeCode(blocks: readonly Block[]): string {
  const left = blocks.reduce((least, { bbox }) => Math.min(least, bbox[0]), Number.POSITIVE_INFINITY);
  const rows = blocks.flatMap((block, i) => [...(i > 0 && !block.continues ? [""] : []), ...rowsOf(block, left)]);
  const margin = rows.reduce((least, row) => (row ? Math.min(least, row.search(/[^ ]/)) : least), WIDEST_LISTING);
  const text = rows.map((row) => row.slice(margin)).join("\n");
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** A PDF has places for its lines rather than leading spaces. */
function rowsOf({ lines }: Block, left: number): string[] {
  const rows: string[] = [];
  lines.forEach((line, i) => {
    const text = lineText(line).split("\t").map(withoutControls).join("\t").trimEnd();
    const row = i > 0 && isBeside(lines[i - 1], line) ? `${rows.pop()} ` : "";
    rows.push(text === "" ? row : row.padEnd(columnOf(line, text, left)) + text);
  });
  return rows;
}

function columnOf({ bbox, spans, start }: Line, text: string, left: number): number {
  if (start !== undefined || spans[0].rotation !== 0) return 0;
  const column = Math.round(((bbox[0] - left) * text.length) / boxWidth(bbox));
  return column < WIDEST_LISTING ? column : 0;
}
