import { firstWhere } from "@pagewise/core";

export interface Range<T> {
  readonly low: number;
  readonly high: number;
  readonly value: T;
  /** Later entries override earlier ones. */
  readonly order: number;
}

/** How many neighbours compete for a code, so that one range over all the others keeps look-ups quick. */
const MAX_OVERLAPS = 64;
/** Several times the glyphs of any font. */
const MAX_RANGES = 2 ** 19;

/** Values for ranges of codes. Ranges are never expanded, so a wide one costs no more than a narrow one. */
export class RangeMap<T> {
  private readonly ranges: Range<T>[] = [];
  /** The highest code in each range and all those before it; made at the first look-up. */
  private reach: Float64Array | undefined = undefined;
  private sorted = true;
  private lastLow = Number.NEGATIVE_INFINITY;

  add(low: number, high: number, value: T): void {
    const { ranges } = this;
    if (ranges.length >= MAX_RANGES) return;
    this.sorted = this.sorted && low >= this.lastLow;
    this.lastLow = low;
    ranges.push({ low, high, value, order: ranges.length });
    this.reach = undefined;
  }

  find(code: number): Range<T> | undefined {
    const { ranges } = this;
    const reach = this.reach ?? this.index();
    const low = firstWhere(ranges.length, (at) => ranges[at].low > code);
    let best: Range<T> | undefined;
    for (let i = low - 1; i >= Math.max(0, low - MAX_OVERLAPS) && reach[i] >= code; i--) {
      if (ranges[i].high >= code && (!best || ranges[i].order > best.order)) best = ranges[i];
    }
    return best ?? (low > 0 && reach[low - 1] >= code ? this.firstReaching(reach, code) : undefined);
  }

  private firstReaching(reach: Float64Array, code: number): Range<T> {
    return this.ranges[reach.findIndex((high) => high >= code)];
  }

  private index(): Float64Array {
    if (!this.sorted) this.ranges.sort((a, b) => a.low - b.low);
    this.sorted = true;
    const reach = new Float64Array(this.ranges.length);
    for (let i = 0, highest = -1; i < reach.length; i++) reach[i] = highest = Math.max(highest, this.ranges[i].high);
    this.reach = reach;
    return reach;
  }
}
