import {
  type Block,
  type DocumentPass,
  type Line,
  lineText,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { lengthOf, splitByKind } from "./blocks.ts";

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

type Counts = [fixedPitch: number, all: number];

/** Marks listings in a fixed-pitch font, and the tables and drawings of plain text, as code. */
export function code(options?: Partial<CodeOptions>): Plugin {
  return { name: "code", provides: "structure", after: ["running-heads"], documentPass: codePass(options) };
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
      if (!isTypewritten) page.blocks = page.blocks.flatMap(splitListings);
      markColumns(page.blocks, columnGap);
    },
  };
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
  const fixed = block.lines.map(isFixedPitch);
  if (fixed.length === 1 && ADDRESS.test(lineText(block.lines[0]))) return block;
  const count = fixed.filter(Boolean).length;
  if (count >= 0.6 * fixed.length && fixed[0]) return { ...block, role: "code" };
  // One line of a paragraph may be filled by a long name.
  return splitByKind(block, (_, at) => fixed[at] && (fixed[at - 1] === true || fixed[at + 1] === true)).map(
    ([piece, isCode]) => (isCode ? { ...piece, role: "code" } : piece),
  );
}

/** Blocks whose spaces hold columns in place. A single such line counts only beside another. */
function markColumns(blocks: readonly Block[], columnGap: number): void {
  const gap = new RegExp(`\\S {${columnGap},}\\S`);
  const isLaidOut = (line: Line): boolean => {
    if (line.start === undefined || line.spans.length > 1 || line.spans[0].font.size > 0) return false;
    const text = line.spans[0].text.trimStart();
    return gap.test(text.slice(LONGEST_LABEL)) || DRAWING.test(text);
  };
  const shaped = blocks.map(({ role, lines }) => {
    return role === "code" || (role === undefined && lines.filter(isLaidOut).length >= 0.4 * lines.length);
  });
  blocks.forEach((block, at) => {
    if (shaped[at] && (block.lines.length > 1 || shaped[at - 1] || shaped[at + 1])) block.role = "code";
  });
}
