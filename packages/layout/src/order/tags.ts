import { type Block, boxWidth, centreY, overlapX } from "@pagewise/core";
import { gather, map, sortBy } from "../arrays.ts";
import { blockOf } from "./prose.ts";
import { boxIn, type Frame, lineLength } from "./units.ts";

/** The share of a page's text, artifacts aside, that a sound tree covers. */
const LEAST_COVERED = 0.95;

/**
 * The blocks in the order of a tagged PDF's structure tree. Gives nothing where the tree is unsound,
 * or merely repeats the file's order, as trees made by a program do whether that order is right or not.
 */
export function orderByTags(blocks: readonly Block[], frame: Frame): Block[] | undefined {
  if (!isCovered(blocks)) return undefined;
  const pieces = gather(blocks, (block) =>
    block.role === undefined && !isInOrder(block) ? map(block.lines, blockOf) : block,
  );
  const content = pieces.filter((block) => orderOf(block) >= 0);
  const ordered = sortBy(content.slice(), orderOf);
  if (ordered.every((block, i) => block === content[i]) || climbs(ordered, frame)) return undefined;
  const top = ordered.reduce((least, { bbox }) => Math.min(least, boxIn(frame, bbox)[1]), Number.POSITIVE_INFINITY);
  const height = ({ bbox }: Block): number => centreY(boxIn(frame, bbox));
  const rest = pieces.filter((block) => orderOf(block) < 0).sort((a, b) => height(a) - height(b));
  return [...rest.filter((block) => height(block) < top), ...ordered, ...rest.filter((block) => height(block) >= top)];
}

function orderOf(block: Block): number {
  return block.lines[0].tag?.order ?? -1;
}

function isCovered(blocks: readonly Block[]): boolean {
  let tagged = 0;
  let untagged = 0;
  for (const block of blocks) {
    for (const line of block.lines) {
      if (line.tag === undefined) untagged += lineLength(line);
      else tagged += line.tag.order < 0 ? -lineLength(line) : lineLength(line);
    }
  }
  return tagged > LEAST_COVERED * (tagged + untagged) && tagged > 0;
}

function isInOrder({ lines }: Block): boolean {
  return lines.every((line, i) => i === 0 || (line.tag?.order ?? -1) >= (lines[i - 1].tag?.order ?? -1));
}

/** Whether the order ever goes back up within a column, as it does where a slide's title was added last. */
function climbs(blocks: readonly Block[], frame: Frame): boolean {
  const boxes = map(blocks, ({ bbox }) => boxIn(frame, bbox));
  return boxes.some((box, i) => {
    const before = boxes[i - 1];
    return i > 0 && box[3] <= before[1] && overlapX(box, before) > Math.min(boxWidth(box), boxWidth(before)) / 2;
  });
}
