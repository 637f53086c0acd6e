import type { PluginFactory } from "@pagewise/core";

export const segmentPlugins: readonly PluginFactory[] = [];
