import {
  centreY,
  hasGeometry,
  type Line,
  lineText,
  mainSpan,
  overlapX,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { lineAngle, uprightBox } from "./frame.ts";
import { HYPHEN } from "./units.ts";

const TRUE_HYPHEN = 0x2010;
/** More than any word, and few enough that a line without spaces costs no more than another. */
const LONGEST_WORD = 80;
/** In a file written row by row, the line below comes within this many. */
const MOST_CELLS = 12;
/** In em. */
const WIDEST_LEADING = 3;
const MOST_SEARCHES = 200;
const LAST_LETTERS = /[\p{L}\p{M}\p{N}]+$/u;
const FIRST_LETTERS = /^[\p{L}\p{M}\p{N}]+/u;
const LOWER_CASE = /^[\p{Ll}\p{Lo}]/u;
const CAPITALS = /^\p{Lu}+$/u;
const HAS_DIGIT = /\p{N}/u;
const ADDRESS = /:\/\/|www\.|@/;
/** After these, the hyphen stands for a word left out: "short- and long-term". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw\.|och|eller|og) /;
/** English words that nearly always keep their hyphen, unless the page shows otherwise. */
const HYPHENATED_HEAD = /^(?:self|well|non|cross|half|high|low|long|short|third|two|three|full|large|small|heavy|ill)$/;
const HYPHENATED_TAIL = /^(?:based|related|specific|known|driven|oriented|level|term|scale|free|like|year|called)$/;
/** A small word between hyphens, as in "end-to-end". */
const CHAIN = /-(?:of|the|to|and|by|in|on|a)-/;
/** Endings, which make one word even with a hyphenated head: "high-er", "self-ish". */
const ENDING = /^(?:er|est|ly|ing|ness|ish|less|ed|en|ened|age|ages|way|ways|lights?|lighted|lighting|sense|e)$/;

/** Marks the lines whose last word goes on in the next line, so that text and Markdown can join them. */
export function hyphens(options?: Record<string, never>): Plugin {
  withDefaults("hyphens", {}, options);
  return {
    name: "hyphens",
    pagePass(page, context) {
      if (hasGeometry(page) && context.options.keepHyphens !== true) markHyphens(page);
    },
  };
}

/** Sets `Line.hyphen`, judging by the line below, or at the foot of a column by the next one written. */
export function markHyphens(page: Page): void {
  const lines: Line[] = [];
  for (const block of page.blocks) for (const line of block.lines) lines.push(line);
  let vocabulary: Vocabulary | undefined;
  const isOnPage = (word: string): boolean => {
    vocabulary ??= new Vocabulary(lines);
    return vocabulary.has(word);
  };
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    if (line.hyphen === "soft" || !endsInHyphen(line)) continue;
    const following = lines.slice(i + 1, i + 1 + MOST_CELLS);
    const next = following.find((other) => isUnder(other, line)) ?? following.find((other) => isOver(other, line));
    line.hyphen = judgeHyphen(lineText(line), next && lineText(next), isOnPage);
  }
}

function endsInHyphen({ spans }: Line): boolean {
  const { text } = spans[spans.length - 1];
  const last = text.charCodeAt(text.length - 2);
  return last === HYPHEN || last === TRUE_HYPHEN;
}

function isUnder(next: Line, line: Line): boolean {
  const angle = lineAngle(line);
  const upper = uprightBox(line.bbox, angle);
  const lower = uprightBox(next.bbox, angle);
  const step = centreY(lower) - centreY(uprightBox(line.spans[line.spans.length - 1].bbox, angle));
  const em = mainSpan(line).font.size;
  return overlapX(upper, lower) > 0 && step > em / 2 && step < WIDEST_LEADING * em;
}

/** Whether `next` may be the top of the following column. */
function isOver(next: Line, line: Line): boolean {
  return next.bbox[3] < line.bbox[1] && next.bbox[0] > line.bbox[2];
}

/** What the hyphen that ends `line` does, given the text that follows and a test for lower-case words in use. */
export function judgeHyphen(
  line: string,
  next: string | undefined,
  isInUse: (word: string) => boolean,
): Line["hyphen"] {
  const word = line.slice(Math.max(line.lastIndexOf(" ") + 1, line.length - LONGEST_WORD), -1);
  const head = LAST_LETTERS.exec(word)?.[0];
  if (head === undefined) return undefined;
  if (next === undefined) return HAS_DIGIT.test(head) ? "compound" : "break";
  const tail = FIRST_LETTERS.exec(next)?.[0];
  if (tail === undefined) return undefined;
  const before = head.toLowerCase();
  const after = tail.toLowerCase();
  if (CONJUNCTION.test(next) && after !== "or" && !isInUse(before + after)) return undefined;
  if (HAS_DIGIT.test(head) || HAS_DIGIT.test(tail[0]) || ADDRESS.test(word)) return "compound";
  if (isInUse(`${before}-${after}`)) return "compound";
  if (head.length === 1) return "compound";
  // A change of case marks a joint: "Anglo-Saxon", "EU-wide".
  const changesCase = CAPITALS.test(head) ? !CAPITALS.test(tail) : !LOWER_CASE.test(tail);
  const likelyCompound =
    changesCase ||
    CHAIN.test(`${word}-${next.slice(0, tail.length + 1)}`.slice(Math.max(0, word.length - head.length - 1))) ||
    (HYPHENATED_TAIL.test(after) && head.length > 3) ||
    (HYPHENATED_HEAD.test(before) && !ENDING.test(after));
  return likelyCompound && !isInUse(before + after) ? "compound" : "break";
}

/** The words of a page. A few look-ups search its text; many are worth an index. */
class Vocabulary {
  readonly #text: string;
  #words: Set<string> | undefined;
  #searches = 0;

  constructor(lines: readonly Line[]) {
    let text = "";
    for (const line of lines) for (const span of line.spans) text += span.text;
    this.#text = text.toLowerCase().replaceAll("\u2010", "-");
  }

  /** Whether a word or a hyphenated pair of words occurs. */
  has(word: string): boolean {
    if (++this.#searches <= MOST_SEARCHES) return this.#text.includes(word);
    this.#words ??= indexWords(this.#text);
    return this.#words.has(word);
  }
}

function indexWords(text: string): Set<string> {
  const words = new Set<string>();
  for (const [, word, partner] of text.matchAll(/([\p{L}\p{M}]+)(?=(-[\p{L}\p{M}]+)?)/gu)) {
    words.add(word).add(word + (partner ?? ""));
  }
  return words;
}
