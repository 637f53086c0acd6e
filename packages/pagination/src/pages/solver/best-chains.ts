import type { Candidate, Chain, LineIndex } from "@pagewise/core";
import { seriesOf } from "../labels.ts";
import { isOnStatedPage, rulerOf } from "../ruler.ts";
import { linkScorer } from "./scores.ts";

/** The most numbers that a chain may pass over, unless the page breaks account for them. */
const MAX_SKIP = 4;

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
  /** An earlier path that ends with the same label. */
  rival: Path | undefined;
}

/** The paths of one numbering that a later candidate may extend. */
interface Series {
  /** The latest path for each number, which leads to its rivals. */
  byValue: Map<number, Path>;
  /** By the label's lead over the count of page breaks, which stays the same across pages without markers. */
  byLead: Map<number, Path>;
}

/**
 * The sequence of increasing runs with the highest total score. The forward pass scores the best path
 * to each candidate; the backward pass keeps only those that lie on the best path of all.
 */
export function bestChains(candidates: readonly Candidate[], index: LineIndex, scoring: Scoring): Chain[] {
  const { pages, firstLines } = rulerOf(index);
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
      slotEnd = isOnStatedPage(index, line) ? firstLines[pages[line] + 1] : line + 1;
    }
    const own = scoring.own(candidate);
    const score = (settled?.score ?? 0) + own - scoring.start(candidate);
    const path: Path = { candidate, score, previous: settled, startsRun: true, rival: undefined };
    const extend = (from: Path): void => {
      if (from.candidate.label.value > label.value) return;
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
    for (let step = index.sheets ? 0 : 1; step <= MAX_SKIP + 1; step++) {
      for (let from = series.byValue.get(label.value - step); from; from = from.rival) extend(from);
    }
    const inStep = series.byLead.get(label.value - pages[line]);
    if (inStep) extend(inStep);
    if (!inStep || path.score > inStep.score) series.byLead.set(label.value - pages[line], path);
    remember(series.byValue, path);
    if (path.score > (best?.score ?? 0)) best = path;
  }
  return chainsOn(best);
}

/** Keeps three paths for each label: the latest two, and the best before them. This bound makes the search linear. */
function remember(byValue: Map<number, Path>, path: Path): void {
  const { value } = path.candidate.label;
  const second = byValue.get(value);
  const third = second?.rival;
  if (second && third?.rival) {
    if (third.rival.score > third.score) second.rival = third.rival;
    third.rival = undefined;
  }
  path.rival = second;
  byValue.set(value, path);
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
