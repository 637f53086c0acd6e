import type { PluginFactory } from "@pagewise/core";
import { alignedTables, bandedTables, gridTables } from "./plugins.ts";

export type { TableOptions } from "./options.ts";
export * from "./plugins.ts";
export { tableInRegion } from "./regions.ts";

export const tablePlugins: readonly PluginFactory[] = [gridTables, bandedTables, alignedTables];
