import type { PluginFactory } from "@pagewise/core";

export const markupPlugins: readonly PluginFactory[] = [];
