import type { PluginFactory } from "@pagewise/core";

export { indexSheets, type SheetLine, type SheetLines, sheetLines } from "./sheets.ts";

export const pageMapPlugins: readonly PluginFactory[] = [];
