import type { Candidate, MarkerPosition } from "@pagewise/core";
import { type PrintedNumber, plausibility, templateOf } from "../numbers.ts";

/** The longest line that can be a header or a footer, in characters. */
export const MAX_MARKER_LINE = 200;
/** Long enough for `Page 123 of 456`. */
export const MAX_LONE_LINE = 18;

export function propose(
  { label, before, after }: PrintedNumber,
  line: number,
  position: MarkerPosition,
  weight: number,
  foundBy: string,
): Candidate {
  const template = templateOf(before, after);
  return { label, line, column: before.length, template, weight: weight * plausibility(label), position, foundBy };
}
