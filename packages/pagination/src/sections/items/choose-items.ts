import { groupBy } from "@pagewise/core";
import { lookKey } from "../look.ts";
import type { Reading } from "./match-form.ts";

/** Rows of one list lie no more lines apart than this. */
const ROW_GAP = 4;
/** A row has no more lines under it than this. */
const MAX_SUBROWS = 30;
/** It takes this many Items in a row, most of which come again later, to make a list without page numbers. */
const MIN_BARE_ROWS = 4;
const REPEATED_SHARE = 0.8;
/** An Item with this many lines before the next is surely no row of a list. */
const FULL_BODY_LINES = 20;
const WEIGHTS = {
  base: 1,
  knownTitle: 2,
  standsOut: 1,
  standsApart: 1,
  commonLook: 2,
  fullBody: 0.75,
  echoed: -1.5,
  paragraph: -0.9,
};

export interface ChosenItems {
  /** The headings, in document order. */
  headings: Reading[];
  /** The rows of the contents, or of a cross-reference index. */
  listed: Reading[];
}

/** Tells the Items' headings from the contents, running heads and mentions that look like them. */
export function chooseItems(lines: readonly Reading[][]): ChosenItems {
  const listed = listedLines(lines.map(([first]) => first));
  const unlisted = lines.filter(([first]) => !listed.has(first));
  const rest = unlisted.filter(([first], at) => !mayRepeat(first) || unlisted[at - 1]?.[0].number !== first.number);
  const chain = heaviestChain(rest, weigher(rest.map(([first]) => first)));
  const headings = [...chain, ...outOfOrder(rest, chain)].sort((a, b) => a.item.line - b.item.line);
  return { headings, listed: lines.flatMap(([first]) => (listed.has(first) ? first : [])) };
}

/** A paragraph or a running head, which goes on with the Item before it if their numbers agree. */
function mayRepeat(reading: Reading): boolean {
  return isParagraph(reading) || (reading.item.opensPage && reading.titles.length === 0);
}

/** As `Item 14(a)` is, which only stands for the Item where no plain heading comes first. */
function isParagraph({ item, number }: Reading): boolean {
  return item.letter !== "" && !number.endsWith(item.letter);
}

function listedLines(lines: readonly Reading[]): Set<Reading> {
  const lastLine = new Map(lines.filter(({ item }) => !item.refers).map(({ position, item }) => [position, item.line]));
  const runs: Reading[][] = [];
  lines.forEach((reading, at) => {
    const before = lines[at - 1];
    const goesOn = before && reading.item.line - before.item.line <= ROW_GAP && reading.position > before.position;
    if (goesOn) runs[runs.length - 1].push(reading);
    else runs.push([reading]);
  });
  const rowsOf = (run: Reading[]): Reading[] => {
    const referring = run.filter(({ item }) => item.refers);
    const repeated = run.filter(({ position, item }) => Number(lastLine.get(position)) > item.line + ROW_GAP);
    const hasNoBodies = run.length === lines.length && run[run.length - 1].item.line - run[0].item.line <= run.length;
    const isBareList = run.length >= MIN_BARE_ROWS && (repeated.length >= REPEATED_SHARE * run.length || hasNoBodies);
    return isBareList || (referring.length > 1 && referring.length * 3 >= run.length) ? run : referring;
  };
  const listed = new Set(runs.flatMap(rowsOf));
  // A row may leave its pages to the rows under it, as a 10-Q's Item 1 does to the statements.
  for (let at = lines.length - 2; at >= 0; at--) {
    const [{ item, position }, next] = [lines[at], lines[at + 1]];
    const leadsOn = listed.has(next) && next.position > position && next.item.line - item.line <= MAX_SUBROWS;
    if (leadsOn && Number(lastLine.get(position)) > next.item.line) listed.add(lines[at]);
  }
  return listed;
}

/** Headings share a look that shows each Item once; running heads share one that repeats a few. */
function weigher(lines: readonly Reading[]): (reading: Reading, at: number) => number {
  const shares = new Map<string, number>();
  const itemsIn = (group: readonly Reading[]): number => new Set(group.map(({ position }) => position)).size;
  const all = itemsIn(lines);
  for (const [look, group] of groupBy(lines, ({ item }) => lookKey(item.look))) {
    shares.set(look, itemsIn(group) ** 2 / (group.length * all));
  }
  const bodyEnds: number[] = [];
  for (let at = lines.length - 1; at >= 0; at--) {
    const next = lines[at + 1];
    bodyEnds[at] = next?.number === lines[at].number ? bodyEnds[at + 1] : (next?.item.line ?? Number.POSITIVE_INFINITY);
  }
  return (reading, at) => {
    const { item, titles, number } = reading;
    const next = lines[at + 1];
    const isEchoed = next?.number === number && next.item.line - item.line <= 2 && !next.item.letter;
    return (
      WEIGHTS.base +
      (titles.length > 0 ? WEIGHTS.knownTitle : 0) +
      (item.standsOut ? WEIGHTS.standsOut : 0) +
      (item.standsApart ? WEIGHTS.standsApart : 0) +
      (isParagraph(reading) ? WEIGHTS.paragraph : 0) +
      WEIGHTS.fullBody * Math.min(1, (bodyEnds[at] - item.line) / FULL_BODY_LINES) +
      WEIGHTS.commonLook * (shares.get(lookKey(item.look)) ?? 0) +
      (isEchoed && next.item.words.length >= item.words.length ? WEIGHTS.echoed : 0)
    );
  };
}

interface Link {
  reading: Reading;
  total: number;
  previous: Link | undefined;
}

/** The heaviest choice of readings that follows the form's order. Of equals, the earlier line wins. */
function heaviestChain(lines: readonly Reading[][], weigh: (reading: Reading, at: number) => number): Reading[] {
  const bestAt = new Map<number, Link>();
  const bestBelow = (position: number): Link | undefined => {
    let best: Link | undefined;
    for (const [other, link] of bestAt) if (other < position && link.total > (best?.total ?? 0)) best = link;
    return best;
  };
  lines.forEach((readings, at) => {
    const links = readings.map((reading): Link => {
      const previous = bestBelow(reading.position);
      return { reading, previous, total: (previous?.total ?? 0) + weigh(reading, at) };
    });
    for (const link of links) {
      if (link.total > (bestAt.get(link.reading.position)?.total ?? 0)) bestAt.set(link.reading.position, link);
    }
  });
  const chain: Reading[] = [];
  for (let link = bestBelow(Number.POSITIVE_INFINITY); link; link = link.previous) chain.push(link.reading);
  return chain.reverse();
}

/** Headings that the filer put out of order or numbered twice: set like the others, with a title of their own. */
function outOfOrder(lines: readonly Reading[][], chain: readonly Reading[]): Reading[] {
  const looks = new Set(chain.map(({ item }) => lookKey(item.look)));
  const chosenLines = new Set(chain.map(({ item }) => item.line));
  const seen = groupBy(chain, ({ position }) => position);
  const extra: Reading[] = [];
  for (const readings of lines) {
    const reading = readings[readings.length - 1];
    const { item, position, titles } = reading;
    if (chosenLines.has(item.line) || !item.standsOut || !item.standsApart || !looks.has(lookKey(item.look))) continue;
    const namesakes = seen.get(position) ?? [];
    const isNew = (other: Reading): boolean => !item.letter && item.words[0] !== other.item.words[0];
    if (namesakes.length === 0 ? titles.length === 0 : !item.words.length || !namesakes.every(isNew)) continue;
    extra.push(reading);
    if (namesakes.length < 2) seen.set(position, [...namesakes, reading]);
  }
  return extra;
}
