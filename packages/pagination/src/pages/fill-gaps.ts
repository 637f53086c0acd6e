import {
  type Candidate,
  type Chain,
  type Context,
  type Gap,
  groupBy,
  type LineIndex,
  type Registry,
} from "@pagewise/core";
import { labelLike } from "./labels.ts";
import { rulerOf } from "./ruler.ts";

/** A longer jump is a stretch without numbers, not a few markers that were missed. */
const MAX_GAP = 5;

/** The markers' templates, most frequent first. */
export function rankTemplates(markers: readonly Candidate[]): string[] {
  const groups = [...groupBy(markers, ({ template }) => template)];
  return groups.sort((a, b) => b[1].length - a[1].length).map(([template]) => template);
}

/** The chain with what the gap fillers find of the numbers that it skips. */
export function fillGaps(chain: Chain, index: LineIndex, registry: Registry, context: Context): Chain {
  const skipsNone = chain.every(({ label }, at) => at === 0 || label.value <= chain[at - 1].label.value + 1);
  if (skipsNone) return chain;
  const templates = rankTemplates(chain);
  const filled = [chain[0]];
  for (let at = 1; at < chain.length; at++) {
    const previous = chain[at - 1];
    const next = chain[at];
    const isShort = next.label.value - previous.label.value <= MAX_GAP + 1;
    for (let value = previous.label.value + 1; isShort && value < next.label.value; value++) {
      const lines = linesBetween(filled[filled.length - 1], next, value, index);
      const found = fill({ label: labelLike(next.label, value), ...lines, templates, next }, index, registry, context);
      if (found) filled.push(found);
    }
    filled.push(next);
  }
  return filled;
}

function fill(gap: Gap, index: LineIndex, registry: Registry, context: Context): Candidate | undefined {
  for (const filler of registry.hooks("gapFiller")) {
    const found = filler.call((search) => search(gap, index, context));
    if (found && found.line >= gap.fromLine && found.line < gap.toLine) return found;
  }
  return undefined;
}

/** The lines between two markers; of physical pages, only the one that should bear `value`. */
function linesBetween(
  previous: Candidate,
  next: Candidate,
  value: number,
  index: LineIndex,
): Pick<Gap, "fromLine" | "toLine"> {
  if (!index.sheets) return { fromLine: previous.line + 1, toLine: next.line };
  const { pages, firstLines } = rulerOf(index);
  const page = pages[next.line] - (next.label.value - value);
  if (page <= pages[previous.line]) return { fromLine: next.line, toLine: next.line };
  return { fromLine: firstLines[page], toLine: firstLines[page + 1] };
}
