import type { PluginFactory } from "@pagewise/core";

export const pdfPlugins: readonly PluginFactory[] = [];
