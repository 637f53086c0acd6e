import type { Plugin, PluginFactory } from "@pagewise/core";
import { findBreakMarkers } from "./finders/break-markers.ts";
import { findEdgeMarkers } from "./finders/edge-markers.ts";
import { findInlineMarkers } from "./finders/inline-markers.ts";
import { findLoneNumbers } from "./finders/lone-numbers.ts";
import { fillByEditDistance, fillByTemplate } from "./gap-fillers.ts";
import { solveChains } from "./solver/solve.ts";

export function breakMarkers(): Plugin {
  return { name: "break-markers", markerFinder: findBreakMarkers };
}

export function edgeMarkers(): Plugin {
  return { name: "edge-markers", markerFinder: findEdgeMarkers };
}

export function loneNumbers(): Plugin {
  return { name: "lone-numbers", markerFinder: findLoneNumbers };
}

export function inlineMarkers(): Plugin {
  return { name: "inline-markers", markerFinder: findInlineMarkers };
}

export function chainSolver(): Plugin {
  return {
    name: "chain-solver",
    solver: (candidates, index, { options }) => solveChains(candidates, index, options.startPage),
  };
}

export function templateSearch(): Plugin {
  return { name: "template-search", gapFiller: fillByTemplate };
}

export function fuzzySearch(): Plugin {
  return { name: "fuzzy-search", after: ["template-search"], gapFiller: fillByEditDistance };
}

export const pageMapPlugins: readonly PluginFactory[] = [
  breakMarkers,
  edgeMarkers,
  loneNumbers,
  inlineMarkers,
  chainSolver,
  templateSearch,
  fuzzySearch,
];
