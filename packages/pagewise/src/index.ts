export type * from "@pagewise/core";
export {
  DEFAULT_LIMITS,
  Hint,
  HOOK_NAMES,
  hasGeometry,
  isFurniture,
  isPagewiseError,
  joinLines,
  lineText,
  messageOf,
  PagewiseError,
  withDefaults,
} from "@pagewise/core";
export { parseLabel } from "@pagewise/pagination";
export { type Document, open } from "./document.ts";
export { convert, extractPages, extractPageTexts, extractText } from "./extract.ts";
export type { Input, Options, OutputOptions, PluginModule, PluginOptions, Selection, Warning } from "./options.ts";
export { formatPositions } from "./page-range.ts";
export type { PageMapTrace } from "./pipeline/page-index.ts";
export { loadRegistry } from "./preset.ts";
export type { Section, SectionOptions, TocEntry, TocOptions } from "./sections.ts";
export { type ExtractTablesOptions, extractTables, type PageRegions, type PageTable } from "./tables.ts";
export { type FileWarning, groupWarnings } from "./warnings.ts";
