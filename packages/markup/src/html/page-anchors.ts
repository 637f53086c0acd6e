import { Hint } from "@pagewise/core";
import { type Flow, Gap } from "./flow.ts";
import { runText } from "./run-text.ts";

const PAGE_ANCHOR = /^(?:page|pg)[-_]?0*(\d+|[ivxlc]+)$/i;
const LAST_NUMBER = /(?:0*(\d+)|\b([ivxlc]+))\W*$/i;
/** In the source: room for `[Page&nbsp;1234]`. */
const LONGEST_PAGE_NUMBER = 20;

/** Takes `<a id="Page_5"></a><span>5</span>` for an e-book's page number, whatever the span's class. */
export function markAnchoredPageNumbers(flow: Flow): void {
  const { format, gap } = flow.runs;
  const numbered = flow.ids.filter(({ value, run }) => printsItsAnchor(flow, run, value));
  // A filing's footers have such anchors too, but never stand inside a line.
  if (!numbered.some(({ run }) => gap.values[run] < Gap.cell)) return;
  for (const { run } of numbered) {
    format.values[run] |= Hint.pageClass;
    flow.lines.hints.values[flow.lineOf(run)] |= Hint.pageClass;
  }
}

function printsItsAnchor(flow: Flow, run: number, anchor: string): boolean {
  const named = PAGE_ANCHOR.exec(anchor)?.[1];
  if (!named || run === flow.runs.count) return false;
  const [start, end] = [flow.runs.start.values[run], flow.runs.end.values[run]];
  const printed = end - start <= LONGEST_PAGE_NUMBER ? LAST_NUMBER.exec(runText(flow, run, start, end)) : null;
  return (printed?.[1] ?? printed?.[2])?.toLowerCase() === named.toLowerCase();
}
