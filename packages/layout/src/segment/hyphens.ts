import { type Block, hasGeometry, type Line, lineText, type Page, type Plugin, withDefaults } from "@pagewise/core";
import { lineAngle, uprightBox } from "./frame.ts";
import { HYPHEN } from "./units.ts";

const TRUE_HYPHEN = 0x2010;
/** More than any word, and few enough that a line without spaces costs no more than another. */
const LONGEST_WORD = 80;
const LAST_LETTERS = /[\p{L}\p{M}\p{N}]+$/u;
const FIRST_LETTERS = /^[\p{L}\p{M}\p{N}]+/u;
const LOWER_CASE = /^[\p{Ll}\p{Lo}]/u;
const CAPITALS = /^\p{Lu}+$/u;
const HAS_DIGIT = /\p{N}/u;
const ADDRESS = /:\/\/|www\.|@/;
/** After these, the hyphen stands for a word left out: "short- and long-term". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw\.|och|eller|og) /;
/** English words that nearly always keep their hyphen, unless the page shows otherwise. */
const HYPHENATED_HEAD = /^(?:self|well|non|cross|half|high|low|long|short|third|two|three|full|ill)$/;
const HYPHENATED_TAIL = /^(?:based|related|specific|known|driven|oriented|level|term|scale|free|like|year|called)$/;
/** Endings, which make one word even with a hyphenated head: "high-er", "self-ish". */
const ENDING = /^(?:er|est|ly|ing|ness|ish|less|ed|en|ened|age|ages|way|ways|lights?|lighted|lighting|sense|e)$/;

/** Marks the lines whose last word goes on in the next line, so that text and Markdown can join them. */
export function hyphens(options?: Record<string, never>): Plugin {
  withDefaults("hyphens", {}, options);
  return {
    name: "hyphens",
    after: ["reading-order"],
    pagePass(page, context) {
      if (hasGeometry(page) && context.options.keepHyphens !== true) markHyphens(page);
    },
  };
}

/** Sets `Line.hyphen`. A block's last line is judged against the next block, where its paragraph may go on. */
export function markHyphens(page: Page): void {
  let vocabulary: Vocabulary | undefined;
  const isOnPage = (word: string): boolean => {
    vocabulary ??= new Vocabulary(page.blocks);
    return vocabulary.has(word);
  };
  page.blocks.forEach(({ lines }, b) => {
    for (let i = 0; i < lines.length; i++) {
      const line = lines[i];
      if (line.hyphen === undefined && !endsInHyphen(line)) continue;
      const next = lines[i + 1] ?? page.blocks[b + 1]?.lines[0];
      if (i + 1 < lines.length && !isUnder(next, line)) line.hyphen = undefined;
      else if (line.hyphen !== "soft") {
        line.hyphen = judgeHyphen(lineText(line), next === undefined ? undefined : lineText(next), isOnPage);
      }
    }
  });
}

function endsInHyphen({ spans }: Line): boolean {
  const { text } = spans[spans.length - 1];
  const last = text.charCodeAt(text.length - 2);
  return last === HYPHEN || last === TRUE_HYPHEN;
}

/** False for the next cell or column, which stands beside the line. */
function isUnder(next: Line, line: Line): boolean {
  const angle = lineAngle(line);
  const upper = uprightBox(line.bbox, angle);
  const lower = uprightBox(next.bbox, angle);
  return lower[1] + lower[3] > 2 * upper[3] - (upper[3] - upper[1]) / 4 && lower[0] < upper[2];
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
    (next[tail.length] === "-" && word.includes("-")) ||
    (HYPHENATED_TAIL.test(after) && head.length > 3) ||
    (HYPHENATED_HEAD.test(before) && !ENDING.test(after));
  return likelyCompound && !isInUse(before + after) ? "compound" : "break";
}

/** The words of a page. A few look-ups search its text; many are worth an index. */
class Vocabulary {
  readonly #text: string;
  #words: Set<string> | undefined;
  #searches = 0;

  constructor(blocks: readonly Block[]) {
    let text = "";
    for (const block of blocks) for (const line of block.lines) for (const span of line.spans) text += span.text;
    this.#text = text.toLowerCase().replaceAll("\u2010", "-");
  }

  /** Whether a word or a hyphenated pair of words occurs. */
  has(word: string): boolean {
    if (++this.#searches <= MOST_SEARCHES) return this.#text.includes(word);
    this.#words ??= indexWords(this.#text);
    return this.#words.has(word);
  }
}

const MOST_SEARCHES = 200;

function indexWords(text: string): Set<string> {
  const words = new Set<string>();
  for (const [, word, partner] of text.matchAll(/([\p{L}\p{M}]+)(?=(-[\p{L}\p{M}]+)?)/gu)) {
    words.add(word).add(word + (partner ?? ""));
  }
  return words;
}
