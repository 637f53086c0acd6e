import type { PluginFactory } from "@pagewise/core";
import { pdfReader } from "./plugin.ts";

export { openPdf } from "./open-pdf.ts";
export { pdfReader };

export const pdfPlugins: readonly PluginFactory[] = [pdfReader];
