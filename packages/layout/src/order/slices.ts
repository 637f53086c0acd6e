import { type Box, growBox } from "@pagewise/core";
import { map, sortBy } from "../arrays.ts";
import type { Unit } from "./units.ts";

/** Units that no straight cut in one direction parts: a band across the page, or a column. */
export interface Slice {
  units: Unit[];
  box: Box;
  /** The least and the greatest position in the file. */
  first: number;
  last: number;
}

const leftOf = (unit: Unit): number => unit.box[0];
const topOf = (unit: Unit): number => unit.box[1];
const indexOf = (unit: Unit): number => unit.index;

/** Cuts at every gap along an axis: 0 for x, giving columns, and 1 for y, giving bands. */
function sliceAlong(units: readonly Unit[], axis: 0 | 1, leastGap: number): Slice[] {
  const slices: Slice[] = [];
  let open: Slice | undefined;
  for (const unit of sortBy(units.slice(), axis === 0 ? leftOf : topOf)) {
    const { box, index } = unit;
    if (open === undefined || box[axis] - open.box[axis + 2] > leastGap) {
      open = { units: [unit], box: [box[0], box[1], box[2], box[3]], first: index, last: index };
      slices.push(open);
    } else {
      open.units.push(unit);
      growBox(open.box, box);
      open.first = Math.min(open.first, index);
      open.last = Math.max(open.last, index);
    }
  }
  return slices;
}

export function bandsOf(units: readonly Unit[]): Slice[] {
  return sliceAlong(units, 1, 0);
}

export function columnsOf(units: readonly Unit[], gutter: number): Slice[] {
  return sliceAlong(units, 0, gutter);
}

export function joinSlices(a: Slice, b: Slice): Slice {
  const box: Box = [...a.box];
  growBox(box, b.box);
  return { units: unitsIn([a, b]), box, first: Math.min(a.first, b.first), last: Math.max(a.last, b.last) };
}

export function unitsIn(slices: readonly Slice[]): Unit[] {
  const units: Unit[] = [];
  for (const slice of slices) for (const unit of slice.units) units.push(unit);
  return units;
}

export function inFileOrder(units: readonly Unit[]): Unit[] {
  return sortBy(units.slice(), indexOf);
}

/** More columns than this are a grid of figures or a drawing's labels, and are not followed from band to band. */
const MOST_COLUMNS = 32;

/** Gathers consecutive bands through which a gutter runs; any other band is a section of its own. */
export function sectionsOf(bands: readonly Slice[], gutter: number): Slice[][] {
  const sections: Slice[][] = [];
  let placed = 0;
  for (let seed = 0; seed < bands.length; seed = Math.max(seed + 1, placed)) {
    let cover: Box[] = [];
    const takes = (units: readonly Unit[]): boolean => {
      if (cover.length + units.length < 2) return false;
      const wider = coverOf(cover, units, gutter);
      if (wider.length < 2 || wider.length > MOST_COLUMNS) return false;
      cover = wider;
      return true;
    };
    // The lines of two columns need not share baselines, so a band may find its partner just below.
    const { units, box } = bands[seed];
    const isStaggered = seed + 1 < bands.length && bands[seed + 1].box[1] - box[3] < 2 * gutter;
    if (!takes(units) && !(isStaggered && takes(units.concat(bands[seed + 1].units)))) continue;
    let start = seed;
    let end = seed + 1;
    while (end < bands.length && takes(bands[end].units)) end++;
    while (start > placed && takes(bands[start - 1].units)) start--;
    while (placed < start) sections.push([bands[placed++]]);
    sections.push(bands.slice(start, end));
    placed = end;
  }
  while (placed < bands.length) sections.push([bands[placed++]]);
  return sections;
}

/** The stretches of x that hold text, once `units` are added. */
function coverOf(cover: readonly Box[], units: readonly Unit[], gutter: number): Box[] {
  const wider: Box[] = [];
  for (const box of sortBy(cover.concat(map(units, (unit) => unit.box)), (each) => each[0])) {
    const open = wider.at(-1);
    if (open === undefined || box[0] - open[2] > gutter) wider.push([box[0], box[1], box[2], box[3]]);
    else growBox(open, box);
  }
  return wider;
}
