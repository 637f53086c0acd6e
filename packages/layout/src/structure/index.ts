import type { PluginFactory } from "@pagewise/core";

export const structurePlugins: readonly PluginFactory[] = [];
