import { createContext, createRegistry, indexText } from "@pagewise/core";
import { contentsOf, findSection, listSections, mapPages, pageMapPlugins, sectionPlugins } from "../../src/index.ts";

export const PROSE = "The ferry leaves the north pier at dawn, and it comes back before the tide turns.";

/** Plain text with a blank line between the paragraphs. */
export const paragraphs = (...texts: string[]) => texts.join("\n\n");

/** Pages that end with their numbers, from 1. */
export const paged = (...pages: string[]) =>
  pages.map((page, at) => `${page}\n\n${" ".repeat(36)}- ${at + 1} -\n`).join("\f");

export function read(text: string, { documentType = "", finders = sectionPlugins.map((make) => make()) } = {}) {
  const registry = createRegistry([...pageMapPlugins.map((make) => make()), ...finders]);
  const index = indexText(text);
  const context = createContext();
  const evidence = { index, pageMap: mapPages(index, registry, context), outline: [], documentType };
  const find = (query: string) => findSection(query, evidence, registry, context);
  const sections = () => listSections(evidence, registry, context);
  return {
    index,
    find,
    sections,
    toc: () => contentsOf(sections()).map(({ rank, title }) => `${rank} ${title}`),
    linesOf(query: string) {
      const { line, endLine } = find(query);
      return Array.from({ length: endLine - line }, (_, at) => index.text(line + at));
    },
  };
}
