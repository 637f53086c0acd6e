import { PagewiseError } from "@pagewise/core";

type Range = [first: number, last: number];

/** The positions that `0,5-10` or a list of numbers names, in order and each once. */
export function selectPositions(pages: readonly number[] | string, pageCount: number): number[] {
  const ranges = typeof pages === "string" ? parseRanges(pages) : pages.map((page): Range => [page, page]);
  const chosen = new Set<number>();
  for (const [first, last] of ranges) {
    if (!Number.isInteger(first) || first < 0) {
      throw new PagewiseError("usage", `a page's position is a whole number from 0, not ${first}`);
    }
    if (last >= pageCount) {
      const known = pageCount === 1 ? "its only page is 0" : `its pages are 0 to ${pageCount - 1}`;
      throw new PagewiseError("not-found", `there is no page ${last}; ${known}`);
    }
    for (let page = first; page <= last; page++) chosen.add(page);
  }
  return [...chosen].sort((a, b) => a - b);
}

function parseRanges(text: string): Range[] {
  return text.split(",").map((part) => {
    const [, first, last = first] = /^(\d+)(?:\s*-\s*(\d+))?$/.exec(part.trim()) ?? [];
    if (first === undefined || Number(last) < Number(first)) {
      throw new PagewiseError("usage", `"${text}" is not a page range; write rising positions from 0, as in 0,5-10`);
    }
    return [Number(first), Number(last)];
  });
}

/** Rising positions in the form that `selectPositions` reads. */
export function formatPositions(pages: readonly number[]): string {
  const ranges: Range[] = [];
  for (const page of pages) {
    const open = ranges.at(-1);
    if (open?.[1] === page - 1) open[1] = page;
    else ranges.push([page, page]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
}
