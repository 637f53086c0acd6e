import { byDepth, type Standing } from "./look.ts";
import type { Numbering } from "./titles.ts";

/** Deeper headings become siblings, which bounds the work for each. */
const MAX_RANK = 12;

/** The rank of each heading, from how it stands to those that are open where it appears. */
export function nest<Item>(items: readonly Item[], standing: (open: Item, next: Item) => Standing): number[] {
  const open: Item[] = [];
  return items.map((item) => {
    let kept = Math.min(open.length, MAX_RANK - 1);
    for (let at = open.length - 1; at >= 0; at--) {
      const found = standing(open[at], item);
      if (found === "above") break;
      if (found !== undefined) kept = Math.min(kept, at);
      if (found === "level") break;
    }
    open.length = kept;
    return open.push(item);
  });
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
  const goesOn = a.kind === b.kind && a.digits === b.digits && Number(b.number) > Number(a.number);
  return goesOn && depthB === 1 ? "level" : undefined;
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
