/** A page's text as it will be read, one entry per UTF-16 code unit, with inferred spaces and line ends. */
export class Characters {
  count = 0;
  unit: Uint16Array = new Uint16Array();
  /** The glyph that gives the entry its style and baseline; for an inferred space, the one before it. */
  glyph: Uint32Array = new Uint32Array();
  /** The extent along the line's direction. */
  low: Float32Array = new Float32Array();
  high: Float32Array = new Float32Array();
  readonly #decoder = new TextDecoder("utf-16le", { ignoreBOM: true });

  /** Empties the buffer and makes room for `capacity` entries. */
  reset(capacity: number): void {
    this.count = 0;
    if (capacity <= this.unit.length) return;
    this.unit = new Uint16Array(2 * capacity);
    this.glyph = new Uint32Array(2 * capacity);
    this.low = new Float32Array(2 * capacity);
    this.high = new Float32Array(2 * capacity);
  }

  push(unit: number, glyph: number, low: number, high: number): void {
    const at = this.count++;
    this.unit[at] = unit;
    this.glyph[at] = glyph;
    this.low[at] = low;
    this.high[at] = high;
  }

  text(start: number, end: number): string {
    return this.#decoder.decode(this.unit.subarray(start, end));
  }
}
