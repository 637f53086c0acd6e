import { type Box, type Line, mainSpan, transformBox, uprightMatrix } from "@pagewise/core";
import type { GlyphLine } from "./glyph-lines.ts";
import { isRightToLeft } from "./units.ts";

/** Rounds a coordinate, so that its JSON is short and quick to write. */
export function hundredths(value: number): number {
  return Math.floor(value * 100 + 0.5) / 100;
}

/** The box on the page of an extent along and across a line. */
export function pageBox(line: GlyphLine, low: number, top: number, high: number, bottom: number): Box {
  const { directionX, directionY } = line;
  if (directionY === 0 && directionX > 0)
    return [hundredths(low), hundredths(top), hundredths(high), hundredths(bottom)];
  const box = transformBox([low, top, high, bottom], [directionX, directionY, -directionY, directionX, 0, 0]);
  return [hundredths(box[0]), hundredths(box[1]), hundredths(box[2]), hundredths(box[3])];
}

/** The direction in which a line runs, in whole degrees clockwise. A scan's slight skew counts as none. */
export function lineAngle(line: Line): number {
  const angle = ((line.spans[0].rotation + 0.5) | 0) + (line.vertical ? 90 : 0);
  const skew = ((angle + 45) % 90) - 45;
  return (angle - (Math.abs(skew) <= LARGEST_SKEW ? skew : 0)) % 360;
}

const LARGEST_SKEW = 5;

/** A box as seen by a reader who turns the page until text at `angle` is upright. */
export function uprightBox(box: Box, angle: number): Box {
  return angle === 0 ? box : transformBox(box, uprightMatrix(angle));
}

/** Whether most of the text runs right to left, going by two characters of each line. */
export function runsRightToLeft(lines: readonly Line[]): boolean {
  let balance = 0;
  for (const line of lines) {
    const { text } = mainSpan(line);
    const middle = text.length >> 1;
    const sampled = isRightToLeft(text.charCodeAt(middle)) || isRightToLeft(text.charCodeAt(middle >> 1));
    balance += sampled ? text.length : -text.length;
  }
  return balance > 0;
}
