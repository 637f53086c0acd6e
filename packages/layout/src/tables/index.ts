import type { PluginFactory } from "@pagewise/core";

export const tablePlugins: readonly PluginFactory[] = [];
