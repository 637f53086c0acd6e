import {
  type Block,
  boxAround,
  growBox,
  hasGeometry,
  isUpperCase,
  type Line,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { renumber } from "./renumber.ts";

export interface DropCapOptions {
  /** A drop capital is at least this many times the size of its paragraph. */
  size: number;
  /** The paragraph's first line starts within this many em of it. */
  gap: number;
}

const DEFAULTS: DropCapOptions = { size: 1.8, gap: 1.5 };

const LONE_CHARACTER = /^["“‘«]?(.)['’]?\n$/;
/** These capitals are words themselves, so they may stand before a whole word. */
const WORD = /^\P{L}?[AIOY]\n/u;
const LETTER_FIRST = /^[\p{L}'’]/u;
/** Beside a capital that is a word, a gap of this many em more than that of the next line is a space. */
const SPACE_WIDTH = 0.15;
/** A page with more lone capitals is a chart of letters. */
const MOST_CAPITALS = 24;

/** Joins a drop capital to the rest of its word. */
export function dropCaps(options?: Partial<DropCapOptions>): Plugin {
  const settings = withDefaults("drop-caps", DEFAULTS, options);
  return {
    name: "drop-caps",
    pagePass(page) {
      if (hasGeometry(page)) joinDropCaps(page, settings);
    },
  };
}

export function joinDropCaps(page: Page, options: DropCapOptions = DEFAULTS): void {
  const capitals = page.blocks.filter(isCapital);
  if (capitals.length === 0 || capitals.length > MOST_CAPITALS) return;
  for (const capital of capitals) {
    const at = page.blocks.findIndex((block) => standsBeside(capital, block, options));
    if (at < 0) continue;
    const paragraph = page.blocks[at];
    // The lines that return to the margin under the capital looked like a new paragraph.
    const rest: Block | undefined = page.blocks[at + 1];
    const merges = rest !== undefined && goesOnUnder(capital, paragraph, rest);
    prepend(capital.lines[0], paragraph.lines[0], paragraph.lines[1]);
    if (merges) paragraph.lines = paragraph.lines.concat(rest.lines);
    paragraph.bbox = boxAround(paragraph.lines);
    page.blocks = page.blocks.filter((block) => block !== capital && !(merges && block === rest));
  }
  renumber(page.blocks);
}

function isCapital({ lines }: Block): boolean {
  if (lines.length !== 1 || lines[0].spans.length !== 1 || lines[0].spans[0].text.length > 4) return false;
  const character = LONE_CHARACTER.exec(lines[0].spans[0].text)?.[1];
  return character !== undefined && isUpperCase(character.charCodeAt(0));
}

function standsBeside(capital: Block, { lines }: Block, options: DropCapOptions): boolean {
  if (lines.length < 2) return false;
  const [{ font, text, bbox, rotation }] = lines[0].spans;
  const [left, top, right, bottom] = capital.bbox;
  const size = capital.lines[0].spans[0].font.size;
  if (rotation !== 0 || size < options.size * font.size || !LETTER_FIRST.test(text)) return false;
  const isAtTop = bbox[3] > top && bbox[1] < top + (bottom - top) / 2;
  return isAtTop && bbox[0] > (left + right) / 2 && bbox[0] - right < options.gap * font.size;
}

function goesOnUnder(capital: Block, paragraph: Block, rest: Block): boolean {
  const { font } = paragraph.lines[paragraph.lines.length - 1].spans[0];
  const [first] = rest.lines;
  const isNext =
    Math.abs(first.bbox[1] - paragraph.bbox[3]) < font.size / 2 && paragraph.bbox[3] < capital.bbox[3] + 2 * font.size;
  return isNext && first.spans[0].font.size === font.size && Math.abs(first.bbox[0] - capital.bbox[0]) < font.size / 2;
}

function prepend(capital: Line, line: Line, next: Line): void {
  const [span] = capital.spans;
  const isWord = WORD.test(span.text) && line.bbox[0] - next.bbox[0] > SPACE_WIDTH * line.spans[0].font.size;
  span.text = span.text.slice(0, -1) + (isWord ? " " : "");
  const newline = span.chars?.pop();
  if (!isWord) span.charEndIdx--;
  else if (newline !== undefined) span.chars?.push({ ...newline, char: " " });
  if (line.words !== undefined) {
    for (let i = 0; i < line.words.length; i++) if (i % 4 < 2) line.words[i] += span.text.length;
    if (isWord) line.words.unshift(0, span.text.length - 1, span.bbox[0], span.bbox[2]);
    else line.words.splice(0, 3, 0, line.words[1], span.bbox[0]);
  }
  line.spans.unshift(span);
  growBox(line.bbox, span.bbox);
}
