import type { Candidate, Chain, LineIndex, MappedPage, Marker } from "@pagewise/core";
import type { Leaf } from "./cut-pages.ts";
import { bareLabel, isPlainNumber, labelLike, parseLabel, seriesOf } from "./labels.ts";

const BETWEEN_CONFIDENCE = 0.8;
const COUNTED_BACK_CONFIDENCE = 0.5;
const DECLARED_CONFIDENCE = 0.6;
/** The share of the printed numbers that a file's declared labels must match to be trusted for other pages. */
const MIN_DECLARED_AGREEMENT = 0.9;

/** The leaves as pages: labelled by their markers, or else by counting from their neighbours. */
export function labelPages(
  leaves: readonly Leaf[],
  chains: readonly Chain[],
  index: LineIndex,
  startPage?: number,
): MappedPage[] {
  const runs = numberRuns(chains);
  const pages = leaves.map(
    ({ start, marker }, page): MappedPage => ({
      page,
      label: marker?.label.text ?? null,
      marker: marker ? placeMarker(marker, index) : null,
      ...(index.sheets ? {} : { start, end: leaves[page + 1]?.start ?? index.range.end }),
      run: (marker && runs.get(marker)) ?? null,
      foundBy: marker?.foundBy ?? null,
      confidence: Math.round((marker?.weight ?? 0) * 1000) / 1000,
    }),
  );
  inferLabels(pages, leaves, startPage);
  if (index.sheets) adoptDeclaredLabels(pages, index.sheets.declaredLabels);
  return index.sheets ? pages : withCover(pages, startPage);
}

function placeMarker({ line, column, label, template }: Candidate, index: LineIndex): Marker {
  const text = template.replace(/#(?=[^#]*$)/, () => label.text);
  if (index.sheets) return { text, bbox: index.sheets.place(line).bbox };
  return { text, offset: column === 0 ? index.start[line] : index.offsetAt(line, column) };
}

/** Each marker's run. A chain that goes on where an earlier one of its numbering stopped is the same run. */
function numberRuns(chains: readonly Chain[]): Map<Candidate, number> {
  const runs = new Map<Candidate, number>();
  const latest = new Map<string, { run: number; value: number }>();
  let count = 0;
  for (const chain of chains) {
    const series = seriesOf(chain[0].label);
    const earlier = latest.get(series);
    const run = earlier && earlier.value < chain[0].label.value ? earlier.run : ++count;
    latest.set(series, { run, value: chain[chain.length - 1].label.value });
    for (const marker of chain) runs.set(marker, run);
  }
  return runs;
}

/** Labels the pages before a marker, where they match the numbers that it skips or where it opens a run. */
function inferLabels(pages: MappedPage[], leaves: readonly Leaf[], startPage = 1): void {
  let previous = -1;
  leaves.forEach(({ marker }, page) => {
    if (!marker) return;
    const { label } = marker;
    const { run } = pages[page];
    const unnumbered = page - previous - 1;
    const known = pages[previous]?.run === run ? leaves[previous].marker?.label.value : undefined;
    const skipped = label.value - (known === undefined ? (isPlainNumber(label) ? startPage : 1) : known + 1);
    // Too few pages for the numbers means an excerpt, whose unnumbered pages may be anything.
    const fits = known === undefined ? skipped <= unnumbered : skipped === unnumbered;
    const confidence = known === undefined ? COUNTED_BACK_CONFIDENCE : BETWEEN_CONFIDENCE;
    for (let back = 1; fits && back <= skipped; back++) {
      const { text } = labelLike(label, label.value - back);
      Object.assign(pages[page - back], { label: text, run, foundBy: "inferred", confidence });
    }
    previous = page;
  });
}

/** Labels the remaining pages as the file declares, if it is right about those that print their number. */
function adoptDeclaredLabels(pages: MappedPage[], declared: readonly string[] | null): void {
  const printed = pages.filter(({ marker }) => marker);
  const agreeing = printed.filter(({ page, label }) => bareLabel(declared?.[page] ?? "") === label);
  if (!declared || printed.length === 0 || agreeing.length < MIN_DECLARED_AGREEMENT * printed.length) return;
  const adopt = (page: MappedPage, neighbour: MappedPage | undefined, step: number): void => {
    const known = parseLabel(neighbour?.label ?? "");
    if (page.label !== null || !neighbour || !known || known.value + step < 1) return;
    const { text } = labelLike(known, known.value + step);
    if (text !== bareLabel(declared[page.page] ?? "")) return;
    Object.assign(page, { label: text, run: neighbour.run, foundBy: "declared", confidence: DECLARED_CONFIDENCE });
  };
  for (const page of pages) adopt(page, pages[page.page - 1], 1);
  for (const page of pages.toReversed()) adopt(page, pages[page.page + 1], -1);
}

/** Page 1 takes in the unnumbered pages before it, unless numbered front matter comes first. */
function withCover(pages: MappedPage[], startPage = 1): MappedPage[] {
  const first = pages.findIndex(({ label }) => label !== null);
  if (first <= 0 || pages[first].label !== String(startPage)) return pages;
  pages[first].start = pages[0].start;
  return pages.slice(first).map((mapped, page) => ({ ...mapped, page }));
}
