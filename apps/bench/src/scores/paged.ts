import { readFileSync } from "node:fs";
import type { MappedPage } from "pagewise";
import { readLabels, sectionCases, stemOf } from "../inputs.ts";
import type { Item, Scores, Settings } from "../types.ts";
import { mean } from "./similarity.ts";

/** A labelled offset may be that of the markup which opens the line. */
const MARKER_SLACK_BYTES = 256;
/** A section may take in a "PART II" line at its start, and leave out a footer at its end. */
const START_SLACK_LETTERS = 40;
const END_SLACK_LETTERS = 200;

interface Mark {
  label: string;
  offset: number;
}

/** Precision and recall of the markers against `NAME.truth.json`. */
export function markerScores(outputs: unknown[], items: readonly Item[], settings: Settings): Scores {
  if (!outputs.some(Array.isArray)) return {};
  const total = { hits: 0, found: 0, expected: 0 };
  for (const [i, { path }] of items.entries()) {
    const labels = readLabels(settings, `${stemOf(path)}.truth.json`);
    if (labels === undefined) continue;
    const { markers, optional = [] }: { markers: Mark[]; optional?: Mark[] } = JSON.parse(labels);
    const found = ((outputs[i] ?? []) as MappedPage[]).filter(
      (page) => page.marker && !optional.some((mark) => isAt(page, mark)),
    );
    total.hits += markers.filter((mark) => found.some((page) => isAt(page, mark))).length;
    total.found += found.length;
    total.expected += markers.length;
  }
  return total.expected === 0 ? {} : { precision: total.hits / total.found, recall: total.hits / total.expected };
}

function isAt({ label, marker }: MappedPage, mark: Mark): boolean {
  const bare = (text: string): string => text.replace(/\s/g, "").toLowerCase();
  return Math.abs((marker?.offset ?? 0) - mark.offset) <= MARKER_SLACK_BYTES && bare(label ?? "") === bare(mark.label);
}

/** The shares of the queries in `sections.json` that are answered rightly, and wrongly. */
export function sectionScores(outputs: unknown[], items: readonly Item[], settings: Settings): Scores {
  const cases = sectionCases(settings);
  if (cases.length === 0 || outputs.includes("")) return {};
  const verdicts = items.map(({ path, query }, i) => {
    const { start, end = 0 } = cases.find((each) => stemOf(each.file) === stemOf(path) && each.query === query) ?? {};
    const found = outputs[i] as { start: number; end: number } | null;
    if (!found) return start === undefined ? "right" : "missed";
    if (start === undefined) return "wrong";
    const source = readFileSync(path, "latin1");
    const lettersBetween = (a: number, b: number): number =>
      source.substring(a, b).replace(/<[^>]*>|&[#\w]+;|\W/g, "").length;
    const isNear =
      lettersBetween(found.start, start) <= START_SLACK_LETTERS && lettersBetween(found.end, end) <= END_SLACK_LETTERS;
    return isNear ? "right" : "wrong";
  });
  const share = (wanted: string): number => mean(verdicts.map((verdict) => Number(verdict === wanted)));
  return { right: share("right"), wrong: share("wrong") };
}
