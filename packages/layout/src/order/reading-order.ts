import {
  type Block,
  type Box,
  hasGeometry,
  mainSpan,
  overlapX,
  overlapY,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { gather, map, runsOf } from "../arrays.ts";
import { groupLines, PARAGRAPH_DEFAULTS, type ParagraphOptions } from "../segment/paragraphs.ts";
import { renumber } from "../segment/renumber.ts";
import { type ColumnOptions, type Layout, orderUnits } from "./columns.ts";
import { splitMargins, withFootnotesLast } from "./margins.ts";
import { splitRows } from "./prose.ts";
import { orderByTags } from "./tags.ts";
import { blockAngle, boxIn, type Frame, frameOf, lineLength, unitsOf } from "./units.ts";

export interface OrderOptions extends ColumnOptions, ParagraphOptions {
  /** Follow a tagged PDF's structure tree where it is sound. */
  tags: boolean;
  /** Read the footnotes of all columns after the text. */
  footnotesLast: boolean;
}

const DEFAULTS: OrderOptions = {
  gutter: 0.4,
  sectionGap: 3,
  proseWidth: 9,
  sidebarWidth: 0.55,
  tags: true,
  footnotesLast: true,
  ...PARAGRAPH_DEFAULTS,
};

/** Turned text within this many em of the block written before it belongs there, as an axis label does. */
const LABEL_REACH = 4;
/** In characters. */
const LONGEST_LABEL = 20;

/** Puts a PDF page's blocks in reading order. */
export function readingOrder(options?: Partial<OrderOptions>): Plugin {
  const settings = withDefaults("reading-order", DEFAULTS, options);
  return {
    name: "reading-order",
    provides: "order",
    needs: settings.tags ? ["tables", "tags"] : ["tables"],
    pagePass(page) {
      if (hasGeometry(page)) sortPage(page, settings);
    },
  };
}

/** Reorders a page's blocks, cuts them anew where columns were written row by row, and renumbers the characters. */
export function sortPage(page: Page, options: OrderOptions = DEFAULTS): void {
  const written = page.blocks.filter((block) => block.lines.length > 0);
  if (written.length === 0) return;
  const pieces = splitRows(written, options.proseWidth);
  const layout: Layout = { options, em: bodySize(pieces) };
  const frame = frameOf(pieces);
  const tagged = options.tags ? orderByTags(pieces, frame) : undefined;
  const ordered = tagged ?? orderByGeometry(pieces, boxIn(frame, page.bbox), frame, layout, options);
  page.blocks = regroup(ordered, written, options);
  renumber(page.blocks);
}

function orderByGeometry(
  blocks: readonly Block[],
  page: Box,
  frame: Frame,
  layout: Layout,
  options: OrderOptions,
): Block[] {
  const upright: Block[] = [];
  const labels = new Map<Block, Block[]>();
  const turned = new Map<number, Block[]>();
  for (const block of blocks) {
    const host = upright.at(-1);
    if (blockAngle(block) === frame.angle || block.role === "table") upright.push(block);
    else if (host !== undefined && isLabelOf(host, block, layout.em)) append(labels, host, block);
    else append(turned, blockAngle(block), block);
  }
  const [head, body, foot] = map(splitMargins(unitsOf(upright, frame), page, layout), (part) =>
    orderUnits(part, layout),
  );
  const others = gather([...turned], ([angle, part]) => orderUnits(unitsOf(part, { ...frame, angle }), layout));
  const units = [...head, ...(options.footnotesLast ? withFootnotesLast(body, layout) : body), ...others, ...foot];
  const ordered = gather(units, (unit) => unit.blocks);
  return labels.size === 0 ? ordered : gather(ordered, (block) => [block].concat(labels.get(block) ?? []));
}

function isLabelOf(host: Block, turned: Block, em: number): boolean {
  const isNear = Math.min(overlapX(host.bbox, turned.bbox), overlapY(host.bbox, turned.bbox)) > -LABEL_REACH * em;
  // A note in the margin is near running text too, but must not interrupt it.
  return isNear && host.lines.every((line, i) => i === 0 || lineLength(line) < LONGEST_LABEL);
}

function append<Key>(lists: Map<Key, Block[]>, key: Key, block: Block): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [block]);
  else list.push(block);
}

/** The font size of most of the text. */
function bodySize(blocks: readonly Block[]): number {
  const lengths = new Map<number, number>();
  let body = 0;
  for (const block of blocks) {
    for (const line of block.lines) {
      const { font, text } = mainSpan(line);
      const length = (lengths.get(font.size) ?? 0) + text.length;
      lengths.set(font.size, length);
      if (length > (lengths.get(body) ?? 0)) body = font.size;
    }
  }
  return body;
}

/** Makes paragraphs of lines that the file kept apart and that now follow each other. */
function regroup(ordered: readonly Block[], written: readonly Block[], options: ParagraphOptions): Block[] {
  const position = new Map(map(written, (block, i) => [block, i]));
  const mayMerge = (a: Block, b: Block): boolean => {
    if (a.role !== undefined || b.role !== undefined) return false;
    const [first, second] = [position.get(a), position.get(b)];
    if (first === undefined || second === undefined) return true;
    return second !== first + 1 && Math.min(a.lines.length, b.lines.length) === 1 && overlapX(a.bbox, b.bbox) > 0;
  };
  const stretches = runsOf(ordered, (block, previous) => mayMerge(previous, block));
  return gather(stretches, (stretch) => {
    if (stretch.length === 1) return stretch;
    const lines = gather(stretch, (block) => block.lines);
    return groupLines(lines, options);
  });
}
