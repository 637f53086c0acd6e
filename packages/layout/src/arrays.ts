import { firstWhere } from "@pagewise/core";

// These see every kind of array, and then `for ... of` would make an object for each step.

/** The first index at which `isPast` holds, in a list where it holds from some place to the end. */
export function firstIndex<T>(list: readonly T[], isPast: (item: T) => boolean): number {
  return firstWhere(list.length, (at) => isPast(list[at]));
}

/** The lower of two middle values; 0 for an empty list. */
export function median(values: readonly number[]): number {
  return new Float64Array(values).sort()[(values.length - 1) >> 1] ?? 0;
}

export function count<T>(list: readonly T[], test: (item: T, index: number) => boolean): number {
  let total = 0;
  for (let i = 0; i < list.length; i++) if (test(list[i], i)) total++;
  return total;
}

/** The part of the list that passes the test, from 0 to 1. */
export function share<T>(list: readonly T[], test: (item: T, index: number) => boolean): number {
  return list.length === 0 ? 0 : count(list, test) / list.length;
}

/** As `Array.prototype.flatMap`, which V8 runs several times slower. */
export function gather<T, Part>(
  list: readonly T[],
  partsOf: (item: T, index: number) => Part | readonly Part[],
): Part[] {
  const parts: Part[] = [];
  for (let i = 0; i < list.length; i++) {
    const own = partsOf(list[i], i);
    if (!Array.isArray(own)) parts.push(own as Part);
    else for (let j = 0; j < own.length; j++) parts.push(own[j]);
  }
  return parts;
}

/** Cuts the list before each item that does not belong with the run so far. */
export function runsOf<T>(list: readonly T[], belongs: (item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  let run: T[] | undefined;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (run && belongs(item, run)) run.push(item);
    else {
      run = [item];
      runs.push(run);
    }
  }
  return runs;
}

export function last<T>(list: readonly T[]): T {
  return list[list.length - 1];
}

/** Sorts in place by a rising number. Most lists come in order, which is much quicker to see than to sort. */
export function sortBy<T>(list: T[], keyOf: (item: T) => number): T[] {
  for (let i = 1; i < list.length; i++) {
    if (keyOf(list[i]) < keyOf(list[i - 1])) return list.sort((a, b) => keyOf(a) - keyOf(b));
  }
  return list;
}
