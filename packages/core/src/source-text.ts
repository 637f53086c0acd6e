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
