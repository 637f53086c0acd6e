import { type Candidate, type Chain, firstWhere, type LineIndex } from "@pagewise/core";
import { seriesOf } from "../labels.ts";
import { FULL_PAGE_LENGTH, rulerOf } from "../ruler.ts";
import { linkScorer } from "./scores.ts";

/** The most numbers that a chain may pass over, unless the page breaks account for them. */
const MAX_SKIP = 4;
/** How many earlier candidates are kept for each label. This bound is what makes the search linear. */
const RIVALS = 3;

export interface Scoring {
  /** The evidence for a candidate by itself. */
  own(candidate: Candidate): number;
  /** The price of starting a run with it. */
  start(candidate: Candidate): number;
}

/** The best sequence of runs that ends with `candidate`. */
interface Path {
  candidate: Candidate;
  score: number;
  previous: Path | undefined;
  startsRun: boolean;
}

/** The paths of one numbering that a later candidate may extend. */
interface Series {
  byValue: Map<number, Path[]>;
  /** By the label's lead over the count of page breaks, which stays the same across pages without markers. */
  byLead: Map<number, Path>;
}

/**
 * The sequence of increasing runs with the highest total score. The forward pass scores the best path
 * to each candidate; the backward pass keeps only those that lie on the best path of all.
 */
export function bestChains(candidates: readonly Candidate[], index: LineIndex, scoring: Scoring): Chain[] {
  const { characters, pages } = rulerOf(index);
  const linkScore = linkScorer(index);
  const allSeries = new Map<string, Series>();
  let best: Path | undefined;
  /** The best path that ends before the current stated page, or else line: a run starts on a new one. */
  let settled: Path | undefined;
  let slotEnd = 0;
  for (const candidate of candidates) {
    const { label, line } = candidate;
    if (line >= slotEnd) {
      settled = best;
      const end = firstWhere(index.count, (later) => pages[later] > pages[line]);
      slotEnd = index.sheets || characters[end] - characters[line] < FULL_PAGE_LENGTH ? end : line + 1;
    }
    const own = scoring.own(candidate);
    const score = (settled?.score ?? 0) + own - scoring.start(candidate);
    const path: Path = { candidate, score, previous: settled, startsRun: true };
    const extend = (from: Path): void => {
      if (from.candidate.label.value >= label.value) return;
      if (from.candidate.line === line && candidate.position !== "inline") return;
      const link = linkScore(from.startsRun ? undefined : from.previous?.candidate, from.candidate, candidate);
      if (from.score + own + link <= path.score) return;
      path.score = from.score + own + link;
      path.previous = from;
      path.startsRun = false;
    };
    const name = seriesOf(label);
    const series = allSeries.get(name) ?? { byValue: new Map(), byLead: new Map() };
    allSeries.set(name, series);
    for (let step = 1; step <= MAX_SKIP + 1; step++) series.byValue.get(label.value - step)?.forEach(extend);
    const inStep = series.byLead.get(label.value - pages[line]);
    if (inStep) extend(inStep);
    if (!inStep || path.score > inStep.score) series.byLead.set(label.value - pages[line], path);
    remember(series.byValue, path);
    if (path.score > (best?.score ?? 0)) best = path;
  }
  return chainsOn(best);
}

/** Keeps the latest path for each label, and the best of the earlier ones. */
function remember(byValue: Map<number, Path[]>, path: Path): void {
  const rivals = byValue.get(path.candidate.label.value);
  if (!rivals) {
    byValue.set(path.candidate.label.value, [path]);
  } else if (rivals.length < RIVALS) {
    rivals.push(path);
  } else {
    let worst = 0;
    for (let at = 1; at < RIVALS; at++) if (rivals[at].score < rivals[worst].score) worst = at;
    rivals[worst] = path;
  }
}

function chainsOn(last: Path | undefined): Chain[] {
  const chains: Chain[] = [];
  let chain: Chain = [];
  for (let path = last; path; path = path.previous) {
    chain.push(path.candidate);
    if (!path.startsRun) continue;
    chains.push(chain.reverse());
    chain = [];
  }
  return chains.reverse();
}
