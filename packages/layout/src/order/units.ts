import { type Block, type Box, growBox, type Line, overlapX, overlapY } from "@pagewise/core";
import { lineAngle, mainSpan, uprightBox } from "../segment/frame.ts";
import { isRightToLeft } from "../segment/units.ts";

/** How a page is held so that it reads from the top left. */
export interface Frame {
  angle: number;
  mirrored: boolean;
}

/** Blocks that stay together, in the file's order. */
export interface Unit {
  blocks: Block[];
  /** In the frame, and a little lower than the text, so that tightly set lines do not overlap. */
  box: Box;
  size: number;
  /** The position in the file. */
  index: number;
}

/** Of a line's box, in em from above and from below, what its neighbours may reach into. */
const LINE_FRINGE = 0.25;
/** Pieces of a formula lie closer than this, in em. */
const CLUMP_GAP = 0.8;

export function blockAngle(block: Block): number {
  return lineAngle(block.lines[block.lines.length - 1]);
}

export function lineLength(line: Line): number {
  let length = 0;
  for (const span of line.spans) length += span.text.length;
  return length;
}

/** The frame of most of the text. */
export function frameOf(blocks: readonly Block[]): Frame {
  const lengths = new Map<number, number>();
  let rightToLeft = 0;
  for (const block of blocks) {
    let length = 0;
    for (const line of block.lines) {
      length += lineLength(line);
      const { text } = mainSpan(line);
      const middle = text.length >> 1;
      const sampled = isRightToLeft(text.charCodeAt(middle)) || isRightToLeft(text.charCodeAt(middle >> 1));
      rightToLeft += sampled ? text.length : -text.length;
    }
    const angle = blockAngle(block);
    lengths.set(angle, (lengths.get(angle) ?? 0) + length);
  }
  const [angle] = [...lengths].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  return { angle, mirrored: rightToLeft > 0 };
}

export function boxIn(frame: Frame, box: Box): Box {
  const upright = uprightBox(box, frame.angle);
  return frame.mirrored
    ? [-upright[2], upright[1], -upright[0], upright[3]]
    : [upright[0], upright[1], upright[2], upright[3]];
}

/** One unit for each block, but for neighbours that interlock, such as the parts of a fraction. */
export function unitsOf(blocks: readonly Block[], frame: Frame): Unit[] {
  const units: Unit[] = [];
  let last: Unit | undefined;
  for (const block of blocks) {
    const box = boxIn(frame, block.bbox);
    const { size } = mainSpan(block.lines[0]).font;
    if (
      last !== undefined &&
      overlapY(last.box, box) > 2 * LINE_FRINGE * size &&
      overlapX(last.box, box) > -CLUMP_GAP * Math.min(size, last.size)
    ) {
      last.blocks.push(block);
      growBox(last.box, box);
    } else {
      last = { blocks: [block], box, size, index: units.length };
      units.push(last);
    }
  }
  for (const { box, size } of units) {
    const fringe = Math.min(LINE_FRINGE * size, (box[3] - box[1]) / 3);
    box[1] += fringe;
    box[3] -= fringe;
  }
  return units;
}
