import {
  type Candidate,
  type Chain,
  type Context,
  type LineIndex,
  type PageMap,
  PagewiseError,
  type Registry,
} from "@pagewise/core";
import { cutLeaves, sheetLeaves } from "./cut-pages.ts";
import { fillGaps, rankTemplates } from "./fill-gaps.ts";
import { labelPages } from "./label-pages.ts";
import { isPlainNumber } from "./labels.ts";
import { inDocumentOrder } from "./ruler.ts";

/** A page map with the workings behind it. */
export interface MapTrace {
  /** All that the finders proposed, in document order. */
  candidates: Candidate[];
  /** What the solver chose and the gap fillers added. */
  chains: Chain[];
  map: PageMap;
}

/** Finds the printed page numbers with the registry's finders, solver and gap fillers, and cuts the pages. */
export function mapPages(index: LineIndex, registry: Registry, context: Context): PageMap {
  return traceMap(index, registry, context).map;
}

export function traceMap(index: LineIndex, registry: Registry, context: Context): MapTrace {
  const { startPage } = context.options;
  if (startPage !== undefined && !(Number.isInteger(startPage) && startPage >= 0)) {
    throw new PagewiseError("usage", `the start page must be a whole number, not ${startPage}`);
  }
  const candidates = findCandidates(index, registry, context);
  const solver = registry.hooks("solver").at(-1);
  const chains = (solver?.call((solve) => solve(candidates, index, context)) ?? [])
    .filter((chain) => chain.length > 0)
    .map((chain) => fillGaps(chain, index, registry, context));
  const markers = chains.flat();
  const leaves = index.sheets ? sheetLeaves(markers, index) : cutLeaves(markers, index);
  const pages = labelPages(leaves, chains, index, startPage);
  const warnings = markers.length > 0 ? [] : ["no printed page numbers were found"];
  return { candidates, chains, map: { templates: rankTemplates(markers), pages, warnings } };
}

/** In document order; where several finders propose the same place, the surest stands. */
function findCandidates(index: LineIndex, registry: Registry, context: Context): Candidate[] {
  const lowest = context.options.startPage ?? 0;
  return registry
    .hooks("markerFinder")
    .flatMap((finder) => finder.call((find) => checked(find(index, context))))
    .filter(({ label }) => label.value >= lowest || !isPlainNumber(label))
    .sort((a, b) => inDocumentOrder(a, b) || b.weight - a.weight)
    .filter(({ line, column }, at, all) => at === 0 || line !== all[at - 1].line || column !== all[at - 1].column);
}

/** Anything else would fail in the solver, and be blamed on it. */
function checked(candidates: Candidate[]): Candidate[] {
  const isWhole = ({ label, weight }: Candidate): boolean => typeof label?.value === "number" && weight >= 0;
  if (Array.isArray(candidates) && candidates.every(isWhole)) return candidates;
  throw new Error("it must return a list of candidates, each with a parsed label and a weight");
}
