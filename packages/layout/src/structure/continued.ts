import {
  type Block,
  type DocumentPass,
  isFurniture,
  type Line,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { map } from "../arrays.ts";
import { emOf, endingOf, leftOf, lengthOf, rightEdge, rightOf, sizeOf, widthOf } from "./blocks.ts";

export interface ContinuedOptions {
  /** A line that ends this many em before the margin is the last of its paragraph. */
  shortLine: number;
  /** A first line indented by this many em opens a paragraph. */
  indent: number;
  /** A line narrower than this many em is not running text. */
  narrowest: number;
}

const DEFAULTS: ContinuedOptions = { shortLine: 6, indent: 0.7, narrowest: 11 };

/** A paragraph may go on behind this many notes, captions and tables. */
const MOST_INTERRUPTIONS = 12;
const ENDS_SENTENCE = /[.:!?。！？：]["”’')\]」]*$/;
const STARTS_MID_SENTENCE = /^\s*[("“]?\p{Ll}/u;

/** A block ends with its sentence or else: `short` of the margin, `open` at it, or `full` at it after several lines. */
interface Ending {
  size: number;
  state: "closed" | "short" | "open" | "full";
}

/** Marks the blocks that go on with a paragraph from an earlier column or page. */
export function continuedParagraphs(options?: Partial<ContinuedOptions>): Plugin {
  return {
    name: "continued-paragraphs",
    provides: "structure",
    needs: ["order", "furniture"],
    after: ["running-heads", "code", "headings", "lists"],
    documentPass: continuedPass(options),
  };
}

export function continuedPass(
  options?: Partial<ContinuedOptions>,
): DocumentPass<[page: number, endings: Ending[]], Map<number, Ending[]>> {
  const settings = withDefaults("continued-paragraphs", DEFAULTS, options);
  return {
    summarize: (page) => [page.page, lastEndings(page, settings)],
    decide: (summaries) => new Map(summaries),
    apply: (page, endings) => markContinued(page, endings.get(page.page - 1) ?? [], settings),
  };
}

/** Footers have no role yet, so a lone line counts only if it is as wide as the text before it. */
function lastEndings({ blocks }: Page, options: ContinuedOptions): Ending[] {
  const last = blocks.slice(-MOST_INTERRUPTIONS).filter(({ role }) => role === undefined || role === "listItem");
  return map(
    last.filter(({ lines }) => lines.length > 1 || isWide(lines[0], 2 * options.narrowest)),
    (block) => endingOfBlock(block, options),
  );
}

function markContinued({ blocks }: Page, carried: readonly Ending[], options: ContinuedOptions): void {
  let endings = [...carried];
  let previous: Block | undefined;
  for (const block of blocks) {
    if (isFurniture(block) || block.role === "table") continue;
    if (block.role === "heading" || block.role === "code") {
      endings = [];
      continue;
    }
    const size = sizeOf(block.lines[0]);
    const ending = endings.findLast((each) => Math.abs(each.size - size) <= size / 20);
    if (ending && block.role === undefined && goesOn(ending, block, previous, options)) block.continues = true;
    if (endings.push(endingOfBlock(block, options)) > MOST_INTERRUPTIONS) endings.shift();
    previous = block;
  }
}

function endingOfBlock({ lines }: Block, { shortLine, narrowest }: ContinuedOptions): Ending {
  const last = lines[lines.length - 1];
  const size = sizeOf(last);
  if (last.hyphen) return { size, state: "full" };
  const isFull = isWide(last, narrowest) && rightEdge(lines) - rightOf(last) < shortLine * emOf(last);
  if (ENDS_SENTENCE.test(endingOf(last))) return { size, state: "closed" };
  if (!isFull) return { size, state: lines.length > 1 && isWide(lines[0], narrowest) ? "short" : "closed" };
  return { size, state: lines.length > 1 || lengthOf(last) > 200 ? "full" : "open" };
}

function goesOn({ state }: Ending, block: Block, previous: Block | undefined, options: ContinuedOptions): boolean {
  if (state === "closed") return false;
  const [first, second] = block.lines;
  const isAtTop = previous === undefined || block.bbox[1] < previous.bbox[1] - emOf(first);
  if (STARTS_MID_SENTENCE.test(first.spans[0].text)) return isAtTop || state !== "short";
  if (state !== "short" && previous && second && wrapsInto(previous, block, options)) return true;
  // A name or a number may go on with a sentence too, but is believed only atop a column.
  if (state !== "full" || !isAtTop || first.spans[0].font.bold) return false;
  if (second === undefined) return ENDS_SENTENCE.test(endingOf(first));
  return isWide(first, options.narrowest) && leftOf(first) - leftOf(second) < options.indent * emOf(first);
}

/** Whether `block` starts on the line under a full one, where a change of indent or weight cut a paragraph in two. */
function wrapsInto(previous: Block, block: Block, { shortLine }: ContinuedOptions): boolean {
  const last = previous.lines[previous.lines.length - 1];
  const [first, second] = block.lines;
  if (first.start !== undefined || first.spans[0].font.bold || sizeOf(last) !== sizeOf(first)) return false;
  const isAtLeading = Math.abs(2 * first.bbox[1] - last.bbox[1] - second.bbox[1]) < emOf(first) / 8;
  return isAtLeading && leftOf(first) <= leftOf(second) + 1 && block.bbox[2] - rightOf(last) < shortLine * emOf(first);
}

function isWide(line: Line, ems: number): boolean {
  return widthOf(line) >= ems * emOf(line);
}
