import type { PluginFactory } from "@pagewise/core";
import { code } from "./code.ts";
import { continuedParagraphs } from "./continued.ts";
import { lineNumbers } from "./furniture/line-numbers.ts";
import { runningHeads } from "./furniture/running-heads.ts";
import { headings } from "./headings/headings.ts";
import { lists } from "./lists.ts";

export { type CodeOptions, code, codePass } from "./code.ts";
export { type ContinuedOptions, continuedParagraphs, continuedPass } from "./continued.ts";
export { type LineNumberOptions, lineNumbers, markLineNumbers } from "./furniture/line-numbers.ts";
export type { RunningHeadOptions } from "./furniture/repetition.ts";
export { runningHeadPass, runningHeads } from "./furniture/running-heads.ts";
export { headingPass, headings } from "./headings/headings.ts";
export type { HeadingOptions } from "./headings/judge.ts";
export { type ListOptions, lists, markLists } from "./lists.ts";

export const structurePlugins: readonly PluginFactory[] = [
  lineNumbers,
  runningHeads,
  code,
  headings,
  lists,
  continuedParagraphs,
];
