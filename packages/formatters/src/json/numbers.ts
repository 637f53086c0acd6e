import type { Box } from "@pagewise/core";

/** What follows the whole part, by hundredths: "", ".01" ... ".5" ... */
const FRACTIONS: readonly string[] = Array.from({ length: 100 }, (_, i) => String(i / 100).slice(1));

/** A length to a hundredth of a point. Printing integers is several times faster than printing doubles. */
export function points(value: number): string {
  const hundredths = Math.round(value * 100);
  if (hundredths >= 0 && hundredths < 2 ** 30) return ((hundredths / 100) | 0) + FRACTIONS[hundredths % 100];
  return Number.isFinite(hundredths) ? String(hundredths / 100) : "0";
}

export function boxToJson(box: Box): string {
  return `[${points(box[0])},${points(box[1])},${points(box[2])},${points(box[3])}]`;
}
