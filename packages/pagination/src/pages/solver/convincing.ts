import type { Candidate, Chain, LineIndex } from "@pagewise/core";
import { wordsOf } from "../numbers.ts";
import { distanceBetween, FULL_PAGE_LENGTH, MAX_PAGE_LENGTH, MIN_PAGE_LENGTH, rulerOf } from "../ruler.ts";
import { isInStep, isSamePlace, SURE_WEIGHT } from "./scores.ts";

/** What a worded line weighs only if nothing lies between it and the rule. */
const ABOVE_RULE_WEIGHT = 0.3;
/** Fewer markers convince only in a short document or, in markup, by both their looks and their step. */
const MIN_CHAIN = 3;
/** A document is short if it has fewer pages than this for each marker. */
const PAGES_PER_MARKER = 4;
/** From this many markers on, the length of a full page shows. */
const LONG_CHAIN = 10;
const FULL_PAGE_SLACK = 1.3;
/** A page is of the usual length if it is within this factor of the median. */
const EVEN_FACTOR = 1.6;
/** Items that fall at random are of the usual length about a third of the time. */
const CHANCE_EVEN = 0.35;
/** By how many standard deviations a chain must be more even than chance. */
const MIN_EVENNESS = 2;
/** And by how many if its markers are as likely as not to be page numbers. */
const MIN_EVENNESS_IF_LIKELY = 1;
/** The share of the text that numbers must span when only their spacing speaks for them. */
const MIN_COVERAGE = 0.5;
/** The share of the pages that a short run of weak markers must span, even though their words repeat. */
const MIN_WORDED_COVERAGE = 0.2;

/**
 * The chains that are page numbers rather than notes, items or chapters, which count upward too.
 * Either most markers look the part or keep step with the page breaks, or they are evenly spaced.
 */
export function convincingChains(chains: readonly Chain[], index: LineIndex): Chain[] {
  const { characters } = rulerOf(index);
  const anchored = new Set(chains.filter((chain) => isAnchored(chain, index)));
  const even = new Set(chains.filter((chain) => !anchored.has(chain) && isEvenlySpaced(chain, index)));
  const covered = new Map<string, number>();
  for (const chain of [...anchored, ...even]) {
    const span = characters[chain[chain.length - 1].line] - characters[chain[0].line];
    covered.set(kindOf(chain), (covered.get(kindOf(chain)) ?? 0) + span + span / chain.length);
  }
  const isCovered = (chain: Chain): boolean =>
    (covered.get(kindOf(chain)) ?? 0) >= MIN_COVERAGE * characters[index.count];
  return chains.filter((chain) => anchored.has(chain) || (even.has(chain) && isCovered(chain)));
}

/** A book marks all its pages in one way, so its `[Pg 8]` does not speak for the `[8]` of its notes. */
function kindOf(chain: Chain): string {
  const { position, template } = chain[chain.length >> 1];
  return position === "inline" ? template : "";
}

function isAnchored(chain: Chain, index: LineIndex): boolean {
  const { characters, pages } = rulerOf(index);
  if (chain.length === 1 && chain[0].position === "inline") return false;
  const inStep = chain.filter((_, at) => at > 0 && keepsStep(chain, at, index)).length;
  const keepsStepMostly = inStep > 0 && inStep + 1 > chain.length / 2;
  const looksSure = mostlyWeigh(chain, SURE_WEIGHT);
  const textPages = index.sheets ? 0 : characters[index.count] / FULL_PAGE_LENGTH;
  const labels = new Set(chain.map(({ label }) => label.value)).size;
  if (labels === 1 && chain.length > 1) return false;
  const isLongEnough = labels >= MIN_CHAIN || Math.max(pages[index.count], textPages) < PAGES_PER_MARKER * labels;
  if (looksSure) return isLongEnough || (!index.sheets && (keepsStepMostly || endsItsStatedPage(chain[0], index)));
  // One note at the foot of each of a few pages keeps step as well, but its words never come again.
  const words = new Set(chain.map(({ template }) => wordsOf(template)));
  const repeatsWords = words.size <= (chain.length + 1) / 2 && (chain.length >= MIN_CHAIN || !words.has(""));
  const share = chain.length / (pages[index.count] + 1);
  const isWide =
    share >= MIN_COVERAGE || (repeatsWords && (share >= MIN_WORDED_COVERAGE || chain.length >= LONG_CHAIN));
  return isLongEnough && keepsStepMostly && isWide;
}

/** Whether a marker is the last line of the page that it counts, as on a short report ahead of unnumbered exhibits. */
function endsItsStatedPage({ label, line }: Candidate, index: LineIndex): boolean {
  const { pages } = rulerOf(index);
  return label.value === pages[line] + 1 && pages[line + 1] > pages[line];
}

/** Whether a marker follows from the last by the breaks between them, and stands where the last two do. */
function keepsStep(chain: Chain, at: number, index: LineIndex): boolean {
  const { sheets } = index;
  const [previous, next] = [chain[at - 1], chain[at]];
  const models = [previous, chain[at - 2] ?? previous];
  if (!isInStep(rulerOf(index), previous, next)) {
    // Rules cannot be counted, as tables have them too; but the same words above each one are a footer.
    const isAboveRule = !sheets && next.position === "footer" && next.weight >= ABOVE_RULE_WEIGHT;
    return isAboveRule && wordsOf(next.template) !== "" && models.some(({ template }) => template === next.template);
  }
  if (Math.min(previous.weight, next.weight) >= SURE_WEIGHT) return true;
  return models.some((model) => (sheets ? isSamePlace(sheets, model, next) : model.position === next.position));
}

function mostlyWeigh(chain: Chain, least: number): boolean {
  return chain.filter(({ weight }) => weight >= least).length > chain.length / 2;
}

function isEvenlySpaced(chain: Chain, index: LineIndex): boolean {
  if (index.sheets || chain.length < MIN_CHAIN) return false;
  // Dates such as 1/26 and 2/3 count upward too, each in a template of its own.
  if (new Set(chain.map(({ template }) => template)).size > (chain.length + 1) / 2) return false;
  const ruler = rulerOf(index);
  const lengths = chain
    .slice(1)
    .map((next, at) => distanceBetween(ruler, chain[at], next) / (next.label.value - chain[at].label.value));
  lengths.sort((a, b) => a - b);
  const quantile = (share: number): number => lengths[Math.floor(share * lengths.length)];
  const median = quantile(0.5);
  if (median < MIN_PAGE_LENGTH || median > MAX_PAGE_LENGTH) return false;
  const isLikely = mostlyWeigh(chain, 0.5);
  // Pages of tables are short, but no page is much longer than a full one.
  if (isLikely && chain.length >= LONG_CHAIN && quantile(0.95) <= quantile(0.75) * FULL_PAGE_SLACK) return true;
  const usual = lengths.filter((length) => length >= median / EVEN_FACTOR && length <= median * EVEN_FACTOR).length;
  const deviation = Math.sqrt(lengths.length * CHANCE_EVEN * (1 - CHANCE_EVEN));
  const evenness = (usual - lengths.length * CHANCE_EVEN) / deviation;
  return usual >= lengths.length / 2 && evenness >= (isLikely ? MIN_EVENNESS_IF_LIKELY : MIN_EVENNESS);
}
