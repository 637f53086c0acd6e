/** Decoded text, and the way between positions in it and offsets in the bytes that it came from. */
export interface SourceText {
  readonly text: string;
  offsetOf(position: number): number;
  /** The first position whose offset is not below `offset`. */
  positionOf(offset: number): number;
}

/** A source whose offsets are positions in the string. */
export function stringSource(text: string): SourceText {
  return { text, offsetOf: (position) => position, positionOf: (offset) => offset };
}

/** The first of `0` to `count` that passes a test which all later ones pass too; `count` if none does. */
export function firstWhere(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
