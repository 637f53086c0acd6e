import { type Box, boxHeight, boxWidth, centreY, type Line, type Page } from "@pagewise/core";
import { gather } from "../arrays.ts";
import { sizeOf } from "./blocks.ts";

/** A page with more dots is a chart. */
const MOST_DOTS = 150;
/** In points; no larger shape is looked at. */
const LARGEST_DOT = 12;
/** A bullet's size, and its greatest distance from its text, in em. */
const SMALLEST = 0.15;
const LARGEST = 0.5;
const REACH = 2;

/** Small round or square shapes. Browsers and some office programs draw bullets rather than write them. */
export function dotsOf({ drawings }: Page): Box[] {
  if (!drawings) return [];
  const isDot = (box: Box): boolean =>
    boxWidth(box) < LARGEST_DOT && Math.abs(boxWidth(box) - boxHeight(box)) < boxWidth(box) / 5;
  const dots = gather([drawings.figures, drawings.fills, drawings.rules], (boxes) => boxes.filter(isDot));
  return dots.length > MOST_DOTS ? [] : dots;
}

export function hasDotBefore(line: Line, dots: readonly Box[]): boolean {
  const { bbox } = line;
  return dots.some((dot) => {
    if (dot[2] >= bbox[0] || Math.abs(centreY(dot) - centreY(bbox)) > boxHeight(bbox) / 4) return false;
    const em = sizeOf(line);
    return bbox[0] - dot[2] < REACH * em && boxWidth(dot) > SMALLEST * em && boxWidth(dot) < LARGEST * em;
  });
}
