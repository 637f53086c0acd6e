import type { PluginFactory } from "@pagewise/core";
import { hyphens } from "./hyphens.ts";
import { segmenter } from "./segmenter.ts";

export { hyphens, judgeHyphen, markHyphens } from "./hyphens.ts";
export { groupLines, type ParagraphOptions } from "./paragraphs.ts";
export { type SegmenterOptions, segmenter, segmentPage } from "./segmenter.ts";

export const segmentPlugins: readonly PluginFactory[] = [segmenter, hyphens];
