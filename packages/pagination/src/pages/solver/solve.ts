import { type Candidate, type Chain, firstWhere, groupBy, type LineIndex } from "@pagewise/core";
import { isPlainNumber } from "../labels.ts";
import { wordsOf } from "../numbers.ts";
import { inDocumentOrder, MIN_PAGE_LENGTH, rulerOf } from "../ruler.ts";
import { bestChains } from "./best-chains.ts";
import { convincingChains } from "./convincing.ts";
import { likeness, withoutConstants, withoutStrays } from "./likeness.ts";
import { linkScorer, logOdds, probability } from "./scores.ts";

/** What a run must earn to be believed, in log-odds, by its first marker. */
const START_COST = {
  /** The number that counting the pages gives, so that a short document's only marker stands. */
  counted: 1,
  /** A 1 or a 2, in any numbering. */
  low: 2.2,
  /** It looks like the markers of a run that is already believed. */
  familiar: 2.6,
  other: 3.3,
};
/** A single sheet may be any page of a book, but a larger number on it is a figure. */
const MAX_EXTRACT_PAGE = 999;
/** Where only rules part the pages they cannot be counted, and the first number printed may be up to this. */
const MAX_UNCOUNTED_PAGE = 3;
const FAMILIAR_BONUS = 2;
/** From this weight on, a familiar marker stands even out of sequence. */
const OUT_OF_SEQUENCE_WEIGHT = 0.85;

/**
 * Picks the runs of page numbers from candidates in document order. A first search finds the runs
 * that stand by themselves; a second one, which favours their templates, adds short and broken runs.
 */
export function solveChains(candidates: readonly Candidate[], index: LineIndex, startPage?: number): Chain[] {
  const start = startCosts(index, startPage);
  const changing = withoutConstants(candidates, index);
  const first = convincingChains(bestChains(changing, index, { own: ({ weight }) => logOdds(weight), start }), index);
  if (first.length === 0) return [];

  const looksFamiliar = likeness(first.flat(), index);
  const familiar = new Set(candidates.filter(looksFamiliar));
  const own = (candidate: Candidate): number =>
    logOdds(candidate.weight) + (familiar.has(candidate) ? FAMILIAR_BONUS : 0);
  const second = bestChains(changing, index, {
    own,
    start: (candidate) => Math.min(start(candidate), START_COST[familiar.has(candidate) ? "familiar" : "other"]),
  }).map((chain) => withoutStrays(chain, index));
  const convincing = new Set(convincingChains(second, index));
  const isFamiliar = (chain: Chain): boolean =>
    chain.filter((marker) => familiar.has(marker)).length > chain.length / 2 &&
    (chain.length > 1 || standsAlone(chain[0]));
  const chosen = second.filter((chain) => convincing.has(chain) || isFamiliar(chain));
  return withoutScatter(withInserts(chosen, familiar, index)).map((chain) => reweigh(chain, index, own));
}

function startCosts(index: LineIndex, startPage: number | undefined): (candidate: Candidate) => number {
  const { characters, pages } = rulerOf(index);
  const statesNoBreak = !index.sheets && pages[index.count] === 0;
  return ({ label, line }) => {
    const isCounted =
      label.value === pages[line] + (startPage ?? 1) ||
      (statesNoBreak && label.value <= Math.min(MAX_UNCOUNTED_PAGE, characters[line] / MIN_PAGE_LENGTH)) ||
      label.value === startPage ||
      (index.sheets?.sizes.length === 1 && label.value <= MAX_EXTRACT_PAGE);
    return START_COST[isCounted && isPlainNumber(label) ? "counted" : label.value <= 2 ? "low" : "other"];
  };
}

/** Whether a familiar marker needs no neighbour: it is at a break, or its words are the document's footer. */
function standsAlone({ position, weight, template }: Candidate): boolean {
  return position !== "inline" && (logOdds(weight) > 0 || wordsOf(template) !== "");
}

/** Adds the familiar markers that no run takes: an inserted schedule, a moved plate, a repeated number. */
function withInserts(chains: readonly Chain[], familiar: ReadonlySet<Candidate>, index: LineIndex): Chain[] {
  const { pages, firstLines } = rulerOf(index);
  const taken = new Uint8Array(firstLines.length);
  for (const chain of chains) for (const { line } of chain) taken[pages[line]] = 1;
  const chosen = new Set(chains.flatMap((chain) => chain.filter(({ position }) => position === "inline")));
  const inserts: Candidate[] = [];
  for (const marker of familiar) {
    const isInline = marker.position === "inline";
    const isSure = marker.weight >= OUT_OF_SEQUENCE_WEIGHT || (!isInline && wordsOf(marker.template) !== "");
    if (!isSure || (isInline ? chosen.has(marker) : taken[pages[marker.line]])) continue;
    taken[pages[marker.line]] = 1;
    inserts.push(marker);
  }
  const insertsBefore = (marker: Candidate): number =>
    firstWhere(inserts.length, (at) => inDocumentOrder(inserts[at], marker) > 0);
  const pieces = chains.flatMap((chain) => [...groupBy(chain, insertsBefore).values()]);
  return [...pieces, ...inserts.map((marker) => [marker])].sort((a, b) => inDocumentOrder(a[0], b[0]));
}

/** Where more labels stand by themselves than in runs, they are figures that happen to end their pages. */
function withoutScatter(chains: Chain[]): Chain[] {
  const runs = chains.filter((chain) => chain.length > 1);
  if (runs.length === 0 || runs.length === chains.length) return chains;
  const inRuns = new Set(runs.flat().map(({ label }) => label.text));
  const scattered = chains.filter(([{ label }]) => !inRuns.has(label.text));
  return scattered.length > inRuns.size ? runs : chains;
}

/** The chain with each marker's weight raised or lowered by its better link to a neighbour. */
function reweigh(chain: Chain, index: LineIndex, own: (candidate: Candidate) => number): Chain {
  const linkScore = linkScorer(index);
  const links = chain.slice(1).map((next, at) => linkScore(chain[at - 1], chain[at], next));
  return chain.map((marker, at) => {
    const support = links.length > 0 ? Math.max(...links.slice(Math.max(at - 1, 0), at + 1)) : -START_COST.counted;
    const { label, line, column, template, position, foundBy } = marker;
    return { label, line, column, template, weight: probability(own(marker) + support), position, foundBy };
  });
}
