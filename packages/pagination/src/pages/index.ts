import type { PluginFactory } from "@pagewise/core";

export const pageMapPlugins: readonly PluginFactory[] = [];
