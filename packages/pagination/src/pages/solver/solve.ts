import type { Candidate, Chain, LineIndex } from "@pagewise/core";
import { isPlainNumber } from "../labels.ts";
import { rulerOf } from "../ruler.ts";
import { bestChains } from "./best-chains.ts";
import { convincingChains } from "./convincing.ts";
import { linkScorer, logOdds, probability } from "./scores.ts";

/** What a run must earn to be believed, in log-odds. */
const START_COST = 5;
/** Less if its first label is what counting the pages gives, so that a short document's only marker stands. */
const COUNTED_START_COST = 1.2;
/** And less if it looks like the markers of a run that is already believed. */
const FAMILIAR_START_COST = 2.6;
const FAMILIAR_BONUS = 2;
/** A candidate is like the known markers of its template if it has this share of their usual weight. */
const FAMILIAR_WEIGHT_SHARE = 0.9;

/**
 * Picks the runs of page numbers from candidates in document order. A first search finds the runs
 * that stand by themselves; a second one, which favours their templates, adds short and broken runs.
 */
export function solveChains(candidates: readonly Candidate[], index: LineIndex, startPage?: number): Chain[] {
  const { pages } = rulerOf(index);
  const start = ({ label, line, position }: Candidate): number => {
    const counted = position !== "inline" && isPlainNumber(label) && label.value === pages[line] + (startPage ?? 1);
    return counted || (isPlainNumber(label) && label.value === startPage) ? COUNTED_START_COST : START_COST;
  };
  const first = convincingChains(bestChains(candidates, index, { own: ({ weight }) => logOdds(weight), start }), index);
  if (first.length === 0) return [];

  const isFamiliar = likeness(first.flat());
  const own = (candidate: Candidate): number =>
    logOdds(candidate.weight) + (isFamiliar(candidate) ? FAMILIAR_BONUS : 0);
  const second = bestChains(candidates, index, {
    own,
    start: (candidate) => Math.min(start(candidate), isFamiliar(candidate) ? FAMILIAR_START_COST : START_COST),
  });
  const convincing = new Set(convincingChains(second, index));
  return second
    .filter((chain) => convincing.has(chain) || chain.filter(isFamiliar).length > chain.length / 2)
    .map((chain) => reweigh(chain, index, own));
}

/** A test of whether a candidate has the template, position and usual weight of some of these markers. */
function likeness(markers: readonly Candidate[]): (candidate: Candidate) => boolean {
  const models = new Map<string, Candidate[]>();
  for (const marker of markers) {
    const alike = models.get(marker.template);
    if (alike) alike.push(marker);
    else models.set(marker.template, [marker]);
  }
  for (const alike of models.values()) alike.sort((a, b) => a.weight - b.weight);
  return ({ template, position, weight }) => {
    const alike = models.get(template);
    if (!alike || alike.length < 2) return false;
    const usual = alike[alike.length >> 1];
    return position === usual.position && weight >= usual.weight * FAMILIAR_WEIGHT_SHARE;
  };
}

/** The chain with each marker's weight raised or lowered by its better link to a neighbour. */
function reweigh(chain: Chain, index: LineIndex, own: (candidate: Candidate) => number): Chain {
  const linkScore = linkScorer(index);
  const links = chain.slice(1).map((next, at) => linkScore(chain[at - 1], chain[at], next));
  return chain.map((marker, at) => {
    const support = links.length > 0 ? Math.max(...links.slice(Math.max(at - 1, 0), at + 1)) : -1;
    return { ...marker, weight: probability(own(marker) + support) };
  });
}
