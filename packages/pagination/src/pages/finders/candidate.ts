import type { Candidate, MarkerPosition } from "@pagewise/core";
import { type PrintedNumber, plausibility } from "../numbers.ts";

/** The longest line that can be a header or a footer, in characters. */
export const MAX_MARKER_LINE = 200;

export function propose(
  { label, column, template }: PrintedNumber,
  line: number,
  position: MarkerPosition,
  weight: number,
  foundBy: string,
): Candidate {
  return { label, line, column, template, weight: weight * plausibility(label), position, foundBy };
}
