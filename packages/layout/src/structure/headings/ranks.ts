import type { Look } from "./candidates.ts";

export const DEEPEST_LEVEL = 6;

export function keyOf({ size, bold, italic, capitals, depth }: Look): string {
  // A numbered heading keeps its rank when its title happens to be an acronym.
  return depth < 0 ? String(depth) : `${size} ${bold} ${italic} ${capitals && depth < 2} ${depth}`;
}

/** The level of each look, by `keyOf`, from the headings of each page. */
export function rankLooks(pages: readonly (readonly Look[])[]): Map<string, number> {
  const uses = new Map<string, { look: Look; pages: Set<number> }>();
  pages.forEach((looks, page) => {
    for (const look of looks) {
      const key = keyOf(look);
      uses.set(key, { look, pages: (uses.get(key)?.pages ?? new Set<number>()).add(page) });
    }
  });
  const sorted = [...uses.values()].sort((a, b) => compare(a.look, b.look));
  // A cover has a size for every line, and must not use up the levels.
  const isRegular = (use: (typeof sorted)[number]): boolean => use.pages.size > 1 || pages.length < 4;
  const lastNumbered = sorted.findLastIndex((use) => use.look.depth > 1 && isRegular(use));
  const levels = new Map<string, number>();
  let level = 0;
  let above: Look | undefined;
  sorted.forEach((use, at) => {
    const { look } = use;
    // Between "2" and "2.1" there is no level for an unnumbered look to take.
    const isBetween = above !== undefined && above.depth > 0 && look.depth <= above.depth && at < lastNumbered;
    const isLower = above === undefined || (compare(above, look) < 0 && !isBetween);
    const takesLevel = isLower && (at === 0 || isRegular(use) || look.depth > 0);
    levels.set(keyOf(look), Math.min(isLower ? level + 1 : level, DEEPEST_LEVEL));
    if (takesLevel) level++;
    if (takesLevel || look.depth > 0) above = look;
  });
  return levels;
}

function compare(a: Look, b: Look): number {
  return (
    Math.min(a.depth, 0) - Math.min(b.depth, 0) ||
    b.size - a.size ||
    (a.depth > 0 && b.depth > 0 ? a.depth - b.depth : 0) ||
    Number(b.bold) - Number(a.bold) ||
    Number(b.capitals) - Number(a.capitals) ||
    Number(a.italic) - Number(b.italic) ||
    Math.max(a.depth, 1) - Math.max(b.depth, 1)
  );
}
