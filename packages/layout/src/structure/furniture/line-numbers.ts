import {
  boxAround,
  boxWidth,
  centreY,
  createBlock,
  hasGeometry,
  type Line,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { map } from "../../arrays.ts";
import { groupLines } from "../../segment/paragraphs.ts";
import { renumber } from "../../segment/renumber.ts";
import { sizeOf, withRole } from "../blocks.ts";

export interface LineNumberOptions {
  /** The fewest numbers that make a numbered page. */
  fewest: number;
  /** A line of running text is at least this many em wide. */
  narrowest: number;
}

const DEFAULTS: LineNumberOptions = { fewest: 8, narrowest: 15 };

const NUMBER = /^\d{1,4} ?\n$/;
const MID_SENTENCE = /^\p{Ll}/u;
/** Of the lines beside the numbers, at least this share go on with a sentence, as rows of a table do not. */
const RUNNING_ON = 0.25;
/** The numbered rows of a table have more lines than this for each number, where its cells wrap. */
const MOST_LINES_PER_NUMBER = 1.5;

/** Sets aside the line numbers in the margin of a bill, a pleading or a manuscript. */
export function lineNumbers(options?: Partial<LineNumberOptions>): Plugin {
  const settings = withDefaults("line-numbers", DEFAULTS, options);
  return {
    name: "line-numbers",
    provides: "furniture",
    before: ["grid-tables", "banded-tables", "aligned-tables", "reading-order"],
    pagePass(page) {
      if (hasGeometry(page)) markLineNumbers(page, settings);
    },
  };
}

export function markLineNumbers(page: Page, { fewest, narrowest }: LineNumberOptions = DEFAULTS): void {
  const lines: Line[] = [];
  for (const block of page.blocks) if (block.role === undefined) for (const line of block.lines) lines.push(line);
  const numbers = leftmostCount(lines.filter(({ spans }) => spans.length === 1 && NUMBER.test(spans[0].text)));
  if (numbers.length < fewest) return;
  const own = new Set(numbers);
  const bbox = boxAround(numbers);
  const beside = lines.filter((line) => !own.has(line) && centreY(line.bbox) > bbox[1] && centreY(line.bbox) < bbox[3]);
  const runningOn = beside.filter(
    (line) => MID_SENTENCE.test(line.spans[0].text) && boxWidth(line.bbox) >= narrowest * sizeOf(line),
  );
  if (runningOn.length <= RUNNING_ON * beside.length || beside.length > MOST_LINES_PER_NUMBER * numbers.length) return;
  if (beside.some((line) => line.bbox[0] < bbox[2])) return;
  const margin = withRole(createBlock(bbox, numbers), "runningHead");
  const text = groupLines(lines.filter((line) => !own.has(line)));
  page.blocks = [margin, ...text, ...page.blocks.filter(({ role }) => role !== undefined)];
  renumber(page.blocks);
}

/** The leftmost column of numbers, if it counts up by one. */
function leftmostCount(numbers: readonly Line[]): Line[] {
  const edge = numbers.reduce((least, { bbox }) => Math.min(least, bbox[0]), Number.POSITIVE_INFINITY);
  const column = numbers
    .filter((line) => line.bbox[0] < edge + 1.5 * sizeOf(line))
    .sort((a, b) => a.bbox[1] - b.bbox[1]);
  const values = map(column, ({ spans }) => Number(spans[0].text));
  return values.every((value, i) => i === 0 || value === values[i - 1] + 1) ? column : [];
}
