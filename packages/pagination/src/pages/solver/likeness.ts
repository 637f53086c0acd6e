import { type Candidate, type Chain, groupBy, type LineIndex } from "@pagewise/core";
import { distance } from "fastest-levenshtein";
import { wordsOf } from "../numbers.ts";
import { rulerOf } from "../ruler.ts";
import { isSamePlace, SURE_WEIGHT } from "./scores.ts";

/** A candidate is like the known markers of its template if it has this share of their usual weight. */
const FAMILIAR_WEIGHT_SHARE = 0.9;
/** What a lone number weighs only at the very edge of its page. */
const OUTERMOST_WEIGHT = 0.8;
/** How many neighbours on each side a marker is compared with. */
const NEIGHBOURS = 2;
/** The share of their characters in which the words of two markers may differ. */
const MAX_WORD_DISTANCE = 0.4;
const MAX_SIZE_RATIO = 1.5;
/** From this value on, a number seldom fits by chance, so less weight will do. */
const RARE_VALUE = 10;
const RARE_VALUE_WEIGHT = 0.4;

/** A test of whether a candidate has the template, place and usual weight of several of these markers. */
export function likeness(markers: readonly Candidate[], { sheets }: LineIndex): (candidate: Candidate) => boolean {
  const models = new Map<string, Candidate>();
  for (const [template, alike] of groupBy(markers, (marker) => marker.template)) {
    if (alike.length > 1) models.set(template, alike.sort((a, b) => a.weight - b.weight)[alike.length >> 1]);
  }
  return (candidate) => {
    // Front matter is often numbered in a style of its own, and may be a single page.
    const isFrontMatter = candidate.line < markers[0].line && /^[ivx]+$/.test(candidate.label.text);
    if (isFrontMatter && candidate.position !== "inline" && candidate.weight >= OUTERMOST_WEIGHT) return true;
    const model = models.get(candidate.template);
    if (model?.position !== candidate.position || candidate.weight < model.weight * FAMILIAR_WEIGHT_SHARE) return false;
    return !sheets || isSamePlace(sheets, model, candidate);
  };
}

/**
 * The chain without weak markers that are unlike all their neighbours while those are alike. The right
 * number turns up by chance, as `Item 4` or `1 Main Street`, on a page that prints none.
 */
export function withoutStrays(chain: Chain, index: LineIndex): Chain {
  const { sheets } = index;
  const areAlike = (a: Candidate, b: Candidate): boolean =>
    sheets
      ? isSamePlace(sheets, a, b) || (a.template !== "#" && a.template === b.template)
      : haveLikeWords(a.template, b.template);
  const hasPeer = chain.map((marker, at) =>
    around(chain, at).some((other) => other !== marker && areAlike(marker, other)),
  );
  return chain.filter((marker, at) => {
    if (hasPeer[at]) return true;
    const model = around(chain, at)[around(hasPeer, at).indexOf(true)];
    if (!model) return true;
    if (marker.label.value >= RARE_VALUE) return marker.weight >= RARE_VALUE_WEIGHT;
    // A chapter's numeral is far larger than the page numbers, and a note's mark smaller.
    const sizes = [marker, model].map(({ line }) => index.style(line).size);
    if (sheets && Math.max(...sizes) > MAX_SIZE_RATIO * Math.min(...sizes)) return false;
    // A first page often has a notice below its number; a later page's is outermost.
    return marker.weight >= (sheets && at > 0 ? OUTERMOST_WEIGHT : SURE_WEIGHT);
  });
}

/** Leaves out weak candidates that the next or the last page repeats, as it does a running head's year or part. */
export function withoutConstants(candidates: readonly Candidate[], index: LineIndex): Candidate[] {
  const { pages } = rulerOf(index);
  const latest = new Map<string, Candidate>();
  const constants = new Set<Candidate>();
  for (const candidate of pages[index.count] > 0 ? candidates : []) {
    if (candidate.weight >= SURE_WEIGHT) continue;
    const key = candidate.label.text + candidate.template;
    const twin = latest.get(key);
    if (twin && pages[candidate.line] - pages[twin.line] === 1) constants.add(twin).add(candidate);
    latest.set(key, candidate);
  }
  return candidates.filter((candidate) => !constants.has(candidate));
}

function around<Item>(items: readonly Item[], at: number): Item[] {
  return items.slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS + 1);
}

/** Whether two templates have much the same words, on whichever side of the number. */
function haveLikeWords(a: string, b: string): boolean {
  if (a === b) return true;
  const [first, second] = [a, b].map(wordsOf);
  return distance(first, second) <= MAX_WORD_DISTANCE * Math.max(first.length, second.length);
}
