import type { LineIndex } from "@pagewise/core";
import { isStressed, lookOf } from "../look.ts";
import { tidy } from "../titles.ts";
import type { HeadingLocator } from "./locate.ts";
import { type Match, wantedOf } from "./match-title.ts";
import type { ContentsTable, Row } from "./rows.ts";

/** A list is contents if this share of its rows lead to a heading, and if this share of its pages rise. */
const MIN_RESOLVED = 0.5;
const MIN_RISING = 0.8;
const MAX_HEADING_LENGTH = 150;
export const LINK_ONLY_SCORE = 0.3;

export interface ResolvedRow extends Match {
  row: Row;
  table: ContentsTable;
}

/** The headings that a table's rows stand for; none if the table proves to be something else. */
export function resolveTable(table: ContentsTable, index: LineIndex, locator: HeadingLocator): ResolvedRow[] {
  const { rows } = table;
  const isIndexOfItems = rows.filter(({ titles }) => /^item/i.test(titles[0])).length * 2 > rows.length;
  if (table.isOtherList || (!isIndexOfItems && !pagesRise(rows))) return [];
  let after = rows[0].line;
  const matches = rows.map((row) => {
    const match = locator.locate(row, after);
    after = match?.line ?? after;
    return match;
  });
  const areEnough = (found: readonly unknown[]): boolean => found.filter(Boolean).length >= MIN_RESOLVED * rows.length;
  if (!table.isTitled && !areEnough(matches)) return [];
  fillByTitle(rows, matches, locator);
  const resolved = rows.flatMap((row, at) => {
    const match = matches[at] ?? linkedHeading(index, row);
    return match ? { ...match, row, table } : [];
  });
  return areEnough(resolved) ? resolved : [];
}

/** An alphabetical index or a column of amounts goes up and down. */
function pagesRise(rows: readonly Row[]): boolean {
  const pages = rows.flatMap(({ page }) => (page && /\d$/.test(page) ? Number(/\d+$/.exec(page)) : []));
  const falls = pages.filter((page, at) => page < pages[at - 1]).length;
  return falls <= Math.max(1, (1 - MIN_RISING) * pages.length);
}

/** Looks for the rows that neither link nor page has led to, between their neighbours' headings. */
function fillByTitle(rows: readonly Row[], matches: (Match | undefined)[], locator: HeadingLocator): void {
  const limits: number[] = [];
  for (let at = rows.length - 1; at >= 0; at--) {
    limits[at] = matches[at + 1]?.line ?? limits[at + 1] ?? Number.POSITIVE_INFINITY;
  }
  let after = rows[0].line;
  rows.forEach(({ titles }, at) => {
    matches[at] ??= locator.between(titles, after, limits[at]);
    after = matches[at]?.line ?? after;
  });
}

/** The heading that a row links to, though it is worded otherwise. */
function linkedHeading(index: LineIndex, { target, titles }: Row): Match | undefined {
  if (target < 0 || index.length[target] > MAX_HEADING_LENGTH) return undefined;
  const title = tidy(
    index
      .text(target)
      .split("\t")
      .find((cell) => /\p{L}{4}/u.test(cell)) ?? "",
  );
  if (!/\p{L}/u.test(title) || /contents$/i.test(title) || !isStressed(lookOf(index, target, title))) return undefined;
  return { line: target, title, wanted: wantedOf(titles[titles.length - 1]), score: LINK_ONLY_SCORE, runsIn: false };
}
