import {
  type Block,
  type DocumentPass,
  isFurniture,
  type Line,
  lineText,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { gather, map } from "../arrays.ts";
import { flatText, lengthOf, splitByKind, withRole } from "./blocks.ts";

export interface CodeOptions {
  /** A document with more than this share of its text in fixed pitch is typewritten, not code. */
  typewritten: number;
  /** In plain text, this many spaces inside a line set columns apart. */
  columnGap: number;
}

const DEFAULTS: CodeOptions = { typewritten: 0.7, columnGap: 3 };

/** A gap within this many characters of a line's start follows a number or a bullet. */
const LONGEST_LABEL = 10;
const ADDRESS = /^\s*(?:https?:\/\/|www\.|\S+@)\S+\s*$/;
/** Fonts for these scripts have a fixed pitch whatever they set. */
const FULL_WIDTH = /[\u3000-\ud7af]/;
const DRAWING = /\.{4}|(?:\. ){4}|\+--|--\+|^\s*\||[-=]{3} +[-=]{3}|[{}]\s*$/;

const SOURCE_CODE = /[{}]|\w\(|[a-z]_[a-z]| = |<\//g;
const SENTENCE_END = /[a-z]\. [A-Z]/g;
const MOST_CODE_IN_PROSE = 0.003;

type Counts = [fixedPitch: number, all: number];

/** Marks listings in a fixed-pitch font, and the tables and drawings of plain text, as code. */
export function code(options?: Partial<CodeOptions>): Plugin {
  const documentPass = codePass(options);
  return { name: "code", provides: "structure", after: ["running-heads"], pagePass: releasePreformatted, documentPass };
}

export function codePass(options?: Partial<CodeOptions>): DocumentPass<Counts, boolean> {
  const { typewritten, columnGap } = withDefaults("code", DEFAULTS, options);
  return {
    summarize: countPitch,
    decide(counts) {
      const [fixedPitch, all] = counts.reduce((sum, each) => [sum[0] + each[0], sum[1] + each[1]], [0, 0]);
      return fixedPitch > typewritten * all;
    },
    apply(page, isTypewritten) {
      if (!isTypewritten) page.blocks = gather(page.blocks, splitListings);
      markColumns(page.blocks, columnGap);
    },
  };
}

/** Some filings are plain text inside one `<pre>`. Their tables become code again by their columns. */
function releasePreformatted({ blocks }: Page): void {
  if (!blocks.every((block) => isFurniture(block) || (block.role === "code" && block.lines[0].spans[0].font.monospace)))
    return;
  const text = map(blocks, ({ lines }) => flatText(lines)).join(" ");
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;
  if (share(SOURCE_CODE) > MOST_CODE_IN_PROSE || share(SENTENCE_END) === 0) return;
  for (const block of blocks) if (block.role === "code") block.role = undefined;
}

function countPitch({ blocks }: Page): Counts {
  const counts: Counts = [0, 0];
  for (const { lines } of blocks) {
    for (const { spans } of lines) {
      for (const { font, text } of spans) {
        if (font.monospace) counts[0] += text.length;
        counts[1] += text.length;
      }
    }
  }
  return counts;
}

function isFixedPitch(line: Line): boolean {
  if (!line.spans[0].font.monospace || line.spans[0].invisible) return false;
  let length = 0;
  for (const { font, text } of line.spans) if (font.monospace && !FULL_WIDTH.test(text)) length += text.length;
  return length > 0.6 * lengthOf(line);
}

function splitListings(block: Block): Block | Block[] {
  if (block.role !== undefined || !block.lines.some(isFixedPitch)) return block;
  const fixed = map(block.lines, isFixedPitch);
  if (fixed.length === 1 && ADDRESS.test(lineText(block.lines[0]))) return block;
  const count = fixed.filter(Boolean).length;
  if (count >= 0.6 * fixed.length && fixed[0]) return withRole(block, "code");
  // One line of a paragraph may be filled by a long name.
  return map(
    splitByKind(block, (_, at) => fixed[at] && (fixed[at - 1] === true || fixed[at + 1] === true)),
    ([piece, isCode]) => (isCode ? withRole(piece, "code") : piece),
  );
}

/** Blocks whose spaces hold columns in place. A single such line counts only beside another. */
function markColumns(blocks: readonly Block[], columnGap: number): void {
  const gap = new RegExp(`\\S {${columnGap},}\\S`);
  const isLaidOut = (line: Line): boolean => {
    const { size, monospace } = line.spans[0].font;
    if (line.start === undefined || (size > 0 && !monospace)) return false;
    const text = lineText(line).trimStart();
    return gap.test(text.slice(LONGEST_LABEL)) || DRAWING.test(text);
  };
  const shaped = map(blocks, ({ role, lines }) => {
    return role === "code" || (role === undefined && lines.filter(isLaidOut).length >= 0.4 * lines.length);
  });
  blocks.forEach((block, at) => {
    if (shaped[at] && (block.lines.length > 1 || shaped[at - 1] || shaped[at + 1])) block.role = "code";
  });
}
