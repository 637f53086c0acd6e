import type { PluginFactory } from "@pagewise/core";

export const markdownPlugins: readonly PluginFactory[] = [];
