import type { PluginFactory } from "@pagewise/core";

export const sectionPlugins: readonly PluginFactory[] = [];
