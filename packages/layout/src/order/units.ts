import { type Block, type Box, boxWidth, growBox, type Line, mainSpan, overlapX, overlapY } from "@pagewise/core";
import { gather } from "../arrays.ts";
import { lineAngle, runsRightToLeft, uprightBox } from "../segment/frame.ts";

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
/** Twice that for pieces that are both narrower than this, in em, and so are no lines of two columns. */
const SMALL_PIECE = 6;
/** Next to an index, the em is that of its base, which is at most this many times its size. */
const SCRIPT_RATIO = 1.5;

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
  for (const block of blocks) {
    const angle = blockAngle(block);
    lengths.set(
      angle,
      block.lines.reduce((sum, line) => sum + lineLength(line), lengths.get(angle) ?? 0),
    );
  }
  const [angle] = [...lengths].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  return { angle, mirrored: runsRightToLeft(gather(blocks, (block) => block.lines)) };
}

export function boxIn(frame: Frame, box: Box): Box {
  const upright = uprightBox(box, frame.angle);
  return frame.mirrored
    ? [-upright[2], upright[1], -upright[0], upright[3]]
    : [upright[0], upright[1], upright[2], upright[3]];
}

/** One unit for each block, but for neighbours that interlock, such as the parts of a formula. */
export function unitsOf(blocks: readonly Block[], frame: Frame): Unit[] {
  const units: Unit[] = [];
  for (const block of blocks) {
    const { size } = mainSpan(block.lines[0]).font;
    units.push({ blocks: [block], box: boxIn(frame, block.bbox), size, index: units.length });
    while (units.length > 1 && interlock(units[units.length - 2], units[units.length - 1])) {
      const [unit, next] = [units[units.length - 2], units[units.length - 1]];
      for (const each of next.blocks) unit.blocks.push(each);
      if (boxWidth(next.box) > boxWidth(unit.box)) unit.size = next.size;
      growBox(unit.box, next.box);
      units.pop();
    }
  }
  for (const { box, size } of units) {
    const fringe = Math.min(LINE_FRINGE * size, (box[3] - box[1]) / 3);
    box[1] += fringe;
    box[3] -= fringe;
  }
  return units;
}

/** Whether `next` is close to the unit written before it, yet does not simply follow below. */
function interlock(unit: Unit, next: Unit): boolean {
  const em = Math.min(Math.max(unit.size, next.size), SCRIPT_RATIO * Math.min(unit.size, next.size));
  const small = Number(boxWidth(unit.box) < SMALL_PIECE * em) + Number(boxWidth(next.box) < SMALL_PIECE * em);
  const shared = overlapX(unit.box, next.box);
  if (shared < -(small === 2 ? 2 : 1) * CLUMP_GAP * em) return false;
  if (overlapY(unit.box, next.box) > 2 * LINE_FRINGE * em) return true;
  // A limit or an index stands off to one side; lines that are written bottom up do not.
  return small > 0 && shared < LINE_FRINGE * em && overlapY(unit.box, next.box) > -CLUMP_GAP * em;
}
