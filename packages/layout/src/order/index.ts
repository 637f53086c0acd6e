import type { PluginFactory } from "@pagewise/core";

export const orderPlugins: readonly PluginFactory[] = [];
