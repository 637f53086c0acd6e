import { createContext, createRegistry, indexText, type PageMap, type Plugin } from "@pagewise/core";
import { mapPages } from "./map-pages.ts";
import { pageMapPlugins } from "./plugins.ts";

export interface FindPagesOptions {
  /** The first page number to look for. */
  startPage?: number;
  /** Finders, gap fillers or a solver, in addition to the built-in ones. */
  plugins?: readonly Plugin[];
}

/** The page map of plain text. Offsets are positions in the string, or in the lines joined by newlines. */
export function findPages(text: string | readonly string[], options: FindPagesOptions = {}): PageMap {
  const { startPage, plugins = [] } = options;
  const registry = createRegistry([...pageMapPlugins.map((make) => make()), ...plugins]);
  return mapPages(indexText(text), registry, createContext({ options: { startPage } }));
}
