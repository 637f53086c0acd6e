import type { PluginFactory } from "@pagewise/core";
import { accents } from "./accents.ts";
import { dropCaps } from "./drop-caps.ts";
import { hyphens } from "./hyphens.ts";
import { letterSpacing } from "./letter-spacing.ts";
import { overprint } from "./overprint.ts";
import { segmenter } from "./segmenter.ts";
import { stackedText } from "./stacked-text.ts";

export { type AccentOptions, accents, composeAccents } from "./accents.ts";
export { type DropCapOptions, dropCaps, joinDropCaps } from "./drop-caps.ts";
export { hyphens, judgeHyphen, markHyphens } from "./hyphens.ts";
export { type LetterSpacingOptions, letterSpacing, tieTrackedLetters } from "./letter-spacing.ts";
export { dropOverprint, type OverprintOptions, overprint } from "./overprint.ts";
export { groupLines, type ParagraphOptions } from "./paragraphs.ts";
export { type SegmenterOptions, segmenter, segmentPage } from "./segmenter.ts";
export { type StackedTextOptions, stackedText, turnStacks } from "./stacked-text.ts";

export const segmentPlugins: readonly PluginFactory[] = [
  overprint,
  accents,
  letterSpacing,
  stackedText,
  segmenter,
  dropCaps,
  hyphens,
];
