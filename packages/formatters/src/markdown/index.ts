import type { Feature, Page, Plugin, PluginFactory } from "@pagewise/core";
import { type MarkdownOptions, MarkdownWriter } from "./writer.ts";

export type { MarkdownOptions };

const FEATURES: readonly Feature[] = ["order", "tables", "furniture", "structure", "links"];

/** Pages as one Markdown document, by the roles that their blocks have. */
export function pagesToMarkdown(pages: Iterable<Page>, options?: MarkdownOptions): string {
  const writer = new MarkdownWriter(options);
  let markdown = "";
  for (const page of pages) markdown += writer.page(page);
  return markdown + writer.end();
}

export function markdownFormatter(): Plugin {
  return {
    name: "markdown",
    formatter: {
      format: "markdown",
      extension: ".md",
      needs: ({ pageMarkers }) => (pageMarkers ? [...FEATURES, "labels"] : [...FEATURES]),
      start: ({ options }) => new MarkdownWriter(options),
    },
  };
}

export const markdownPlugins: readonly PluginFactory[] = [markdownFormatter];
