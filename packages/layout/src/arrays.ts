import { firstWhere } from "@pagewise/core";

// Compiled code that meets two kinds of array converts one to the other, and then all that reads it is compiled again.
// So lists of objects and lists of lengths have helpers of their own, and neither is given a list with holes.

/** Sorting by insertion is quicker than starting the built-in sort, if it takes no more moves than this. */
const MOST_MOVES = { atAll: 500, perItem: 4 };

/** How many of the rising edges lie at or before `place`. */
export function edgesUpTo(edges: readonly number[], place: number): number {
  return firstWhere(edges.length, (at) => edges[at] > place);
}

export function lastEdge(edges: readonly number[]): number {
  return edges[edges.length - 1];
}

/** A length for each item. */
export function measure<T>(list: readonly T[], lengthOf: (item: T, index: number) => number): number[] {
  const lengths: number[] = [];
  for (let i = 0; i < list.length; i++) lengths.push(lengthOf(list[i], i));
  return lengths;
}

/** The lower of two middle values; 0 for an empty list. */
export function median(values: readonly number[]): number {
  return values.length === 0 ? 0 : new Float64Array(values).sort()[(values.length - 1) >> 1];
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

/** As `Array.prototype.map`, whose lists have holes once it is compiled. */
export function map<T, Result>(list: readonly T[], resultOf: (item: T, index: number) => Result): Result[] {
  if (list.length === 1) return [resultOf(list[0], 0)];
  const results: Result[] = [];
  for (let i = 0; i < list.length; i++) results.push(resultOf(list[i], i));
  return results;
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

/** Cuts the list before each item that does not belong with the run so far, given its last and first items. */
export function runsOf<T>(list: readonly T[], belongs: (item: T, previous: T, first: T) => boolean): T[][] {
  const runs: T[][] = [];
  let start = 0;
  for (let end = 1; end <= list.length; end++) {
    if (end < list.length && belongs(list[end], list[end - 1], list[start])) continue;
    runs.push(list.slice(start, end));
    start = end;
  }
  return runs;
}

export function last<T>(list: readonly T[]): T {
  return list[list.length - 1];
}

/** Sorts in place by a rising number, keeping the order of equals. Most lists are short, or nearly in order. */
export function sortBy<T>(list: T[], keyOf: (item: T) => number): T[] {
  let movesLeft = MOST_MOVES.atAll + MOST_MOVES.perItem * list.length;
  let highest = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    const key = keyOf(item);
    if (key >= highest) {
      highest = key;
      continue;
    }
    if (movesLeft < 0) return list.sort((a, b) => keyOf(a) - keyOf(b));
    let at = i;
    for (; at > 0 && keyOf(list[at - 1]) > key; at--) list[at] = list[at - 1];
    list[at] = item;
    movesLeft -= i - at;
  }
  return list;
}
