import {
  centreY,
  hasGeometry,
  isUpperCase,
  isWordUnit,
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
const INNER_HYPHEN = /[-\u2010](?!\n)/;
const ANYTHING = /^/;
const HAS_DIGIT = /[\d²³¹¼-¾٠-٩۰-۹⁰-₉０-９]/;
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
  const lines = linesOf(page);
  const vocabulary = new Vocabulary(lines);
  for (let at = nextHyphen(lines, 0); at < lines.length; at = nextHyphen(lines, at + 1)) mark(lines, at, vocabulary);
}

function linesOf({ blocks }: Page): Line[] {
  const lines: Line[] = [];
  for (const block of blocks) for (const line of block.lines) lines.push(line);
  return lines;
}

function nextHyphen(lines: readonly Line[], from: number): number {
  let at = from;
  while (at < lines.length && (lines[at].hyphen === "soft" || !endsInHyphen(lines[at]))) at++;
  return at;
}

function mark(lines: readonly Line[], at: number, vocabulary: Vocabulary): void {
  const line = lines[at];
  const following = lines.slice(at + 1, at + 1 + MOST_CELLS);
  const next = following.find((other) => isUnder(other, line)) ?? following.find((other) => isOver(other, line));
  line.hyphen = judgeHyphen(lineText(line), next && lineText(next), (word) => vocabulary.has(word));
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
  const head = lastLetters(word);
  if (head === "") return undefined;
  if (next === undefined) return HAS_DIGIT.test(head) ? "compound" : "break";
  const tail = firstLetters(next);
  if (tail === "") return undefined;
  const before = head.toLowerCase();
  const after = tail.toLowerCase();
  if (CONJUNCTION.test(next) && after !== "or" && !isInUse(before + after)) return undefined;
  if (HAS_DIGIT.test(head) || HAS_DIGIT.test(tail[0]) || ADDRESS.test(word)) return "compound";
  if (isInUse(`${before}-${after}`)) return "compound";
  if (head.length === 1) return "compound";
  // A change of case marks a joint: "Anglo-Saxon", "EU-wide".
  const changesCase = isCapitals(head) ? !isCapitals(tail) : isUpperCase(tail.charCodeAt(0));
  const likelyCompound =
    changesCase ||
    CHAIN.test(`${word}-${next.slice(0, tail.length + 1)}`.slice(Math.max(0, word.length - head.length - 1))) ||
    (HYPHENATED_TAIL.test(after) && head.length > 3) ||
    (HYPHENATED_HEAD.test(before) && !ENDING.test(after));
  return likelyCompound && !isInUse(before + after) ? "compound" : "break";
}

function firstLetters(text: string): string {
  let end = 0;
  while (end < text.length && isWordUnit(text.charCodeAt(end))) end++;
  return text.slice(0, end);
}

function lastLetters(text: string): string {
  let start = text.length;
  while (start > 0 && isWordUnit(text.charCodeAt(start - 1))) start--;
  return text.slice(start);
}

function isCapitals(word: string): boolean {
  return [...word].every((letter) => isUpperCase(letter.charCodeAt(0)));
}

/** The words of a page. A few look-ups search its text; many are worth an index. */
class Vocabulary {
  readonly #lines: readonly Line[];
  #text: string | undefined;
  #pairs: string | undefined;
  #words: Set<string> | undefined;
  #searches = 0;

  constructor(lines: readonly Line[]) {
    this.#lines = lines;
  }

  /** Whether a word or a hyphenated pair of words occurs. */
  has(word: string): boolean {
    if (++this.#searches > MOST_SEARCHES) {
      this.#words ??= indexWords(lowerCaseText(this.#lines, ANYTHING));
      return this.#words.has(word);
    }
    // Nearly all look-ups are for pairs, and few lines hold one.
    if (word.includes("-")) {
      this.#pairs ??= lowerCaseText(this.#lines, INNER_HYPHEN);
      return this.#pairs.includes(word);
    }
    this.#text ??= lowerCaseText(this.#lines, ANYTHING);
    return this.#text.includes(word);
  }
}

/** The lines that have a span which matches `wanted`. */
function lowerCaseText(lines: readonly Line[], wanted: RegExp): string {
  let text = "";
  for (const line of lines) if (line.spans.some((span) => wanted.test(span.text))) text += `${lineText(line)}\n`;
  return text.toLowerCase().replaceAll("\u2010", "-");
}

function indexWords(text: string): Set<string> {
  const words = new Set<string>();
  for (const [, word, partner] of text.matchAll(/([\p{L}\p{M}]+)(?=(-[\p{L}\p{M}]+)?)/gu)) {
    words.add(word).add(word + (partner ?? ""));
  }
  return words;
}
