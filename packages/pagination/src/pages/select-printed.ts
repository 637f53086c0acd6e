import { groupBy, type MappedPage, type PageMap, PagewiseError } from "@pagewise/core";
import { bareLabel } from "./labels.ts";

const EXAMPLE = "write labels and ranges with commas between them, such as 7,20-22,F-1..F-4";
/** A message lists no more runs than this. */
const RUNS_LISTED = 20;

/** One line for each run of numbers, such as `run 2: F-1..F-20`. */
export function describeRuns(map: PageMap): string[] {
  const runs = new Map<number, [first: string, last: string]>();
  for (const { run, label } of map.pages) {
    if (run !== null && label !== null) runs.set(run, [runs.get(run)?.[0] ?? label, label]);
  }
  return [...runs].map(([run, [first, last]]) => `run ${run}: ${first === last ? first : `${first}..${last}`}`);
}

/**
 * The pages that `spec` names, such as `20-22,F-1..F-4`, once each and in document order. A range
 * includes both ends and all pages between them. `run` chooses where the numbering restarts.
 */
export function selectPrinted(map: PageMap, spec: string, run?: number): MappedPage[] {
  const byLabel = groupBy(map.pages, ({ label }) => keyOf(label ?? ""));
  const ranges = spec.split(",").map((part) => parseRange(part, (label) => byLabel.has(keyOf(label))));
  if (run !== undefined && !map.pages.some((page) => page.run === run)) throw notFound(map, `there is no run ${run}`);
  const chosen = new Set<MappedPage>();
  for (const ends of ranges) {
    const [[first], closing] = ends.map((label) => pagesOf(map, label, byLabel.get(keyOf(label)) ?? [], run));
    const last = closing[closing.length - 1];
    if (first.page > last.page) {
      throw new PagewiseError("usage", `printed page ${ends[0]} comes after ${ends[1]}; name the earlier one first`);
    }
    for (const page of map.pages.slice(first.page, last.page + 1)) chosen.add(page);
  }
  return map.pages.filter((page) => chosen.has(page));
}

function keyOf(label: string): string {
  return bareLabel(label)
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "");
}

/** `3-12` is a range, unless the document numbers its pages by chapter and has that label. */
function parseRange(part: string, isLabel: (text: string) => boolean): [first: string, last: string] {
  const text = /\d\s+\d/.test(part) ? part : bareLabel(part);
  const ends = /^\d+-\d+$/.test(text) && !isLabel(text) ? text.split("-") : text.split("..");
  if (ends.length > 2 || !ends.every((end) => /^[\p{L}\p{N}](?:[\p{L}\p{N}._-]*[\p{L}\p{N}])?$/u.test(end))) {
    throw new PagewiseError("usage", `${JSON.stringify(part)} is not a printed page or a range; ${EXAMPLE}`);
  }
  return [ends[0], ends[ends.length - 1]];
}

function pagesOf(map: PageMap, label: string, alike: readonly MappedPage[], run: number | undefined): MappedPage[] {
  const pages = run === undefined ? alike : alike.filter((page) => page.run === run);
  if (pages.length === 0) {
    const where = run === undefined ? "" : ` in run ${run}`;
    const hint = /\d-[a-z]+-?\d|^[ivxlc]+-[ivxlc]+$/i.test(label) ? " (write a range of such labels as A..B)" : "";
    throw notFound(map, `there is no printed page ${label}${where}${hint}`);
  }
  const runs = new Set(pages.map((page) => `run ${page.run}`));
  if (runs.size > 1) {
    const candidates = describeRuns(map).filter((line) => runs.has(line.slice(0, line.indexOf(":"))));
    const reason = `printed page ${label} is in several runs (${list(candidates)}); choose one with --run N or the run option`;
    throw new PagewiseError("ambiguous", reason, { candidates });
  }
  // Within one run, a label repeats on the pages of one slide, which follow each other, or as a misprint.
  if (pages[pages.length - 1].page - pages[0].page === pages.length - 1) return [...pages];
  return [pages.reduce((surest, page) => (page.confidence > surest.confidence ? page : surest))];
}

function notFound(map: PageMap, what: string): PagewiseError {
  const candidates = describeRuns(map);
  const remedy =
    candidates.length === 0
      ? "the document has no printed page numbers; choose pages by position with --pages"
      : `the document has ${list(candidates)}${candidates.length > 1 ? "; --run N chooses one" : ""}`;
  return new PagewiseError("not-found", `${what}; ${remedy}`, { candidates });
}

function list(runs: readonly string[]): string {
  const more = runs.length > RUNS_LISTED ? ` and ${runs.length - RUNS_LISTED} more` : "";
  return runs.slice(0, RUNS_LISTED).join(", ") + more;
}
