import { map } from "../../arrays.ts";
import type { Look } from "./candidates.ts";

const DEEPEST_LEVEL = 6;
/** A look ranks under another if at least this share of its headings lie directly under that one. */
const USUAL = 0.2;

interface Use {
  look: Look;
  /** For each heading, the nearest one before it that looks more important. */
  parents: (Use | undefined)[];
  level: number;
}

export function keyOf(look: Look): string {
  return look.depth < 0 ? String(look.depth) : `${look.size} ${emphasisOf(look)} ${look.depth}`;
}

/**
 * The level of each look, by `keyOf`, from a document's headings in order. A look is one level below
 * the look that it usually stands under, so the many sizes of a cover use up no levels.
 */
export function rankLooks(headings: readonly Look[]): Map<string, number> {
  const uses = new Map<string, Use>();
  const open: Use[] = [];
  for (const look of headings) {
    const key = keyOf(look);
    const use = uses.get(key) ?? { look, parents: [], level: 0 };
    uses.set(key, use);
    while (open.length > 0 && compare(open[open.length - 1].look, use.look) >= 0) open.pop();
    use.parents.push(open.at(-1));
    open.push(use);
  }
  const sorted = [...uses.values()].sort((a, b) => compare(a.look, b.look));
  for (const use of sorted) {
    const top = compare(sorted[0].look, use.look) === 0 ? 0 : 1;
    const above = map(use.parents, (parent) => parent?.level ?? top).sort((a, b) => b - a);
    use.level = Math.min(above[Math.floor(USUAL * above.length)] + 1, DEEPEST_LEVEL);
  }
  return new Map(map([...uses], ([key, { level }]) => [key, level]));
}

/** Negative if `a` looks more important. */
function compare(a: Look, b: Look): number {
  return (
    Math.min(a.depth, 0) - Math.min(b.depth, 0) ||
    b.size - a.size ||
    emphasisOf(b) - emphasisOf(a) ||
    (a.depth || DEEPEST_LEVEL) - (b.depth || DEEPEST_LEVEL)
  );
}

/** A subsection keeps its rank when its title happens to be an acronym. */
function emphasisOf({ bold, capitals, italic, depth }: Look): number {
  return (bold ? 4 : 0) + (capitals && depth < 2 ? 2 : 0) - (italic ? 1 : 0);
}
