import type { PluginFactory } from "@pagewise/core";
import { markupReader } from "./reader.ts";

export { type MarkupOptions, markupReader, openMarkup } from "./reader.ts";

export const markupPlugins: readonly PluginFactory[] = [markupReader];
