import { byDepth, type Standing } from "./look.ts";
import type { Numbering } from "./titles.ts";

/** Deeper headings become siblings, which bounds the work for each. */
const MAX_RANK = 12;
const LETTERS_FROM = 1000;

/** The rank of each heading, from its number or else from how it stands to those that are open where it appears. */
export function nest<Item extends object & { numbering?: Numbering }>(
  items: readonly Item[],
  standing: (open: Item, next: Item) => Standing,
): number[] {
  const open: Item[] = [];
  return items.map((item) => {
    open.length = Math.min(MAX_RANK - 1, keptByNumber(open, item) ?? keptByStanding(open, item, standing));
    return open.push(item);
  });
}

/** The ranks, with each heading that `belongsToLast` put under the peer before it, together with its subheadings. */
export function tuckUnder(ranks: readonly number[], belongsToLast: (at: number) => boolean): number[] {
  let tucked: number[] = [];
  return ranks.map((rank, at) => {
    tucked = tucked.filter((outer) => outer < rank);
    if (rank === ranks[at - 1] && belongsToLast(at)) tucked.push(rank);
    return rank + tucked.length;
  });
}

/** How many open headings stay open, if one of them is the next one's parent or forerunner by its number. */
function keptByNumber(
  open: readonly { numbering?: Numbering }[],
  { numbering: b }: { numbering?: Numbering },
): number | undefined {
  for (let at = open.length - 1; b && at >= 0; at--) {
    const a = open[at].numbering;
    if (!a) continue;
    if (b.number.startsWith(`${a.number}.`)) return at + 1;
    const isNext = a.kind !== "" || depthOf(a) > 1 || countOf(b) === countOf(a) + 1;
    if (isNext && a.kind === b.kind && byNumbering(a, b) === "level") return at;
  }
  return undefined;
}

function keptByStanding<Item>(
  open: readonly Item[],
  next: Item,
  standing: (open: Item, next: Item) => Standing,
): number {
  let kept = open.length;
  for (let at = open.length - 1; at >= 0; at--) {
    const found = standing(open[at], next);
    if (found === "above") break;
    if (found !== undefined) kept = at;
    if (found === "level") break;
  }
  return kept;
}

/** How two numbered headings stand to each other, where their numbers tell. */
export function byNumbering(a: Numbering | undefined, b: Numbering | undefined): Standing {
  if (!a || !b) return undefined;
  if (b.number.startsWith(`${a.number}.`)) return "above";
  if (a.kind !== b.kind && isPart(a) !== isPart(b) && !isAppendix(b)) return isPart(a) ? "above" : "below";
  const [depthA, depthB] = [depthOf(a), depthOf(b)];
  if (a.kind === b.kind && a.kind !== "") return byDepth(depthA, depthB);
  if (depthA > 1 && (depthB > 1 || b.digits || b.kind !== "")) return byDepth(depthA, depthB);
  // A list that starts again at 1 lies within the heading before it.
  const goesOn = a.kind === b.kind && a.digits === b.digits && countOf(b) > countOf(a);
  return goesOn && depthB === 1 ? "level" : undefined;
}

/** Letters count too, in a range of their own. */
function countOf({ number }: Numbering): number {
  return /^[a-z]$/.test(number) ? LETTERS_FROM + number.charCodeAt(0) : Number(number);
}

export function depthOf({ number }: Numbering): number {
  return number.split(".").length;
}

export function isAppendix({ kind }: Numbering): boolean {
  return kind === "appendix" || kind === "annex";
}

function isPart({ kind }: Numbering): boolean {
  return kind === "part" || kind === "book";
}
