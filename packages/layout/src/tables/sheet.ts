import {
  type Block,
  type Box,
  boxWidth,
  centreX,
  centreY,
  containsPoint,
  type Drawings,
  type Font,
  firstWhere,
  type Line,
  lineText,
  type Matrix,
  mainSpan,
  type Page,
  transformBox,
} from "@pagewise/core";
import { count, gather, map, measure, median, sortBy } from "../arrays.ts";
import { lineAngle } from "../segment/frame.ts";
import { BoxIndex } from "./box-index.ts";
import { boxOf, type Draft } from "./draft.ts";
import type { TableOptions } from "./options.ts";
import { levelsOf, type Ruling, rulingOf } from "./rules.ts";
import { shadingEdges } from "./shading.ts";
import { isFiller, startsLower } from "./tokens.ts";

/** A line of the page, as it lies on a sheet. */
export interface SheetLine {
  readonly line: Line;
  /** Its place in the file's order. */
  readonly order: number;
  /** One em high, whatever the font's ascent and the line's superscripts. */
  readonly bbox: Box;
  readonly y: number;
  readonly font: Font;
  /** Whether it runs in another direction than the sheet's. */
  readonly sideways: boolean;
  /** The box of its paragraph, if it is running text. */
  readonly paragraph: Box | undefined;
  words: Word[] | undefined;
  /** Whether a table has it. */
  taken: boolean;
}

export interface Word {
  readonly text: string;
  readonly bbox: Box;
  readonly source: SheetLine;
  /** Among the words of its line. */
  readonly index: number;
  /** Leaders and typed rules, which belong to a table but to no cell's text. */
  readonly filler: boolean;
}

/** For text at 0, 90, 180 and 270 degrees. -0 has V8 store them as doubles, like every other matrix. */
const TURNS: readonly Matrix[] = [
  [1, 0, 0, 1, -0, -0],
  [0, -1, 1, 0, -0, -0],
  [-1, 0, 0, -1, -0, -0],
  [0, 1, -1, 0, -0, -0],
];
/** Lines of running text are at least this wide, in em. */
export const PROSE_WIDTH = 12;
/** Taller shading, in em, is a backdrop rather than a row. */
const MAX_SHADED_ROW = 12;
/** No row of a table has more words than this, and cutting up such a line would be slow. */
const MAX_LINE_WORDS = 1000;

/** The quarter turns of a line's direction; -1 if it is slanted, like a watermark. */
export function quarterOf(line: Line): number {
  const angle = lineAngle(line);
  return angle % 90 === 0 ? angle / 90 : -1;
}

/** Whether two words of the line, from the word at `from` on, are more than `width` apart. */
export function hasGap({ words }: Line, width: number, from = 0): boolean {
  if (!words) return false;
  for (let i = 4 * from + 4; i < words.length; i += 4) {
    if (words[i + 2] - words[i - 1] > width || words[i - 2] - words[i + 3] > width) return true;
  }
  return false;
}

/** Whether the block is a paragraph: long lines, filled to one width, that go on mid-sentence. */
function isRunningText({ lines, bbox }: Block, turn: Matrix): boolean {
  if (lines.length < 3) return false;
  const em = lines[0].spans[0].font.size;
  const width = boxWidth(transformBox(bbox, turn));
  if (width < PROSE_WIDTH * em) return false;
  // A paragraph narrows where it flows around a table or a picture.
  const full = Math.min(0.8 * width, 1.5 * PROSE_WIDTH * em);
  const side = turn[0] === 0 ? 1 : 0;
  const filled = count(lines, (line) => line.bbox[side + 2] - line.bbox[side] > full && !hasGap(line, 1.2 * em));
  if (filled < 0.6 * lines.length) return false;
  const goesOn = (line: Line): boolean => startsLower(line.spans[0].text) || /^\p{Lo}/u.test(line.spans[0].text);
  return count(lines, goesOn) >= 0.3 * lines.length;
}

/** A page turned so that text of one direction is upright, without the tables found so far. */
export class Sheet {
  /** The quarter turns of the text that is upright here. */
  readonly quarter: number;
  /** From the page to the sheet. */
  readonly turn: Matrix;
  /** From top to bottom. */
  readonly lines: SheetLine[] = [];
  /** The usual font size. */
  readonly em: number = Number.NaN;
  /** Holds the tables of earlier passes. */
  readonly tables: BoxIndex = new BoxIndex();
  options: TableOptions;
  readonly #drawings: Drawings | undefined;
  #figures: BoxIndex | undefined;
  #fills: BoxIndex | undefined;
  #strokes: Ruling | undefined;
  #borders: Ruling | undefined;

  constructor(page: Page, quarter: number, options: TableOptions) {
    this.quarter = quarter;
    this.turn = TURNS[quarter];
    this.options = options;
    this.#drawings = page.drawings;
    for (const block of page.blocks) {
      if (block.role === "table") this.tables.add(transformBox(block.bbox, this.turn));
      if (block.role === undefined) this.#addLines(block);
    }
    sortBy(this.lines, heightOf);
    this.em = Math.max(1, median(measure(this.lines, sizeOf)));
  }

  figures(): BoxIndex {
    this.#figures ??= new BoxIndex(this.#turned(this.#drawings?.figures));
    return this.#figures;
  }

  fills(): BoxIndex {
    this.#fills ??= new BoxIndex(this.#turned(this.#drawings?.fills));
    return this.#fills;
  }

  /** What is stroked. */
  strokes(): Ruling {
    this.#strokes ??= rulingOf(this.#turned(this.#drawings?.rules), this.options.ruleGap * this.em);
    return this.#strokes;
  }

  /** The strokes, and the edges of shaded rows. */
  borders(): Ruling {
    this.#borders ??= this.#withShading(this.strokes());
    return this.#borders;
  }

  #withShading(strokes: Ruling): Ruling {
    const edges = shadingEdges(this.#turned(this.#drawings?.fills), MAX_SHADED_ROW * this.em);
    if (edges.length === 0) return strokes;
    const rules = edges.concat(gather(strokes.horizontal, (level) => level.rules));
    return { horizontal: levelsOf(rules, this.options.ruleGap * this.em), vertical: strokes.vertical };
  }

  #turned(boxes: Box[] = []): Box[] {
    return this.quarter === 0 ? boxes : map(boxes, (box) => transformBox(box, this.turn));
  }

  #addLines(block: Block): void {
    const { lines, quarter, turn } = this;
    const paragraph = isRunningText(block, turn) ? transformBox(block.bbox, turn) : undefined;
    for (const line of block.lines) {
      const direction = quarterOf(line);
      if (direction < 0 || !line.words?.length || line.words.length > 4 * MAX_LINE_WORDS) continue;
      const { font, bbox: mainBox } = mainSpan(line);
      const sideways = direction !== quarter;
      const bbox = transformBox(line.bbox, turn);
      const y = centreY(sideways ? bbox : quarter === 0 ? mainBox : transformBox(mainBox, turn));
      if (!sideways) {
        bbox[1] = y - font.size / 2;
        bbox[3] = y + font.size / 2;
      }
      lines.push({ line, order: lines.length, bbox, y, font, sideways, paragraph, words: undefined, taken: false });
    }
  }
}

function heightOf(line: SheetLine): number {
  return line.y;
}

function sizeOf(line: SheetLine): number {
  return line.font.size;
}

/** The box on the page of the line's words from `first` to `last`. */
export function boxOfWords(line: Line, first: number, last: number): Box {
  const { words = [], bbox } = line;
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let i = first; i <= last; i++) {
    low = Math.min(low, words[4 * i + 2]);
    high = Math.max(high, words[4 * i + 3]);
  }
  return quarterOf(line) % 2 === 0 ? [low, bbox[1], high, bbox[3]] : [bbox[0], low, bbox[2], high];
}

export function wordsOf(source: SheetLine, sheet: Sheet): Word[] {
  if (source.words) return source.words;
  const { line, sideways } = source;
  const { words } = line;
  const printed = lineText(line);
  // Along the line, the sheet's x is the page's x or y, perhaps negated.
  const sign = sheet.turn[0] + sheet.turn[2];
  source.words = [];
  for (let at = 0; words && at < words.length; at += 4) {
    const index = at / 4;
    const text = printed.slice(words[at], words[at + 1]);
    const bbox: Box = sideways
      ? transformBox(boxOfWords(line, index, index), sheet.turn)
      : [sign * words[at + (sign > 0 ? 2 : 3)], source.bbox[1], sign * words[at + (sign > 0 ? 3 : 2)], source.bbox[3]];
    const isSpacedDot =
      text === "." && (printed.endsWith(".", words[at] - 1) || printed.startsWith(".", words[at + 1] + 1));
    source.words.push({ text, bbox, source, index, filler: isSpacedDot || isFiller(text) });
  }
  return source.words;
}

/** The free lines that reach into the box and have their middles at its height. */
export function linesIn({ lines }: Sheet, box: Box): SheetLine[] {
  const found: SheetLine[] = [];
  for (let i = firstWhere(lines.length, (at) => lines[at].y >= box[1]); i < lines.length && lines[i].y <= box[3]; i++) {
    const line = lines[i];
    if (!line.taken && line.bbox[2] > box[0] && line.bbox[0] < box[2]) found.push(line);
  }
  return found;
}

/** The free words whose middles are in the box, from top to bottom. */
export function wordsIn(sheet: Sheet, box: Box): Word[] {
  return gather(linesIn(sheet, box), (line) => {
    const words = wordsOf(line, sheet);
    const isInside = line.bbox[0] >= box[0] && line.bbox[2] <= box[2];
    return isInside ? words : words.filter((word) => containsPoint(box, centreX(word.bbox), line.y));
  });
}

/** Whether the box is clear of the tables found so far. */
export function isFree(sheet: Sheet, box: Box): boolean {
  return sheet.tables.overlapping(box, sheet.em).length === 0;
}

/** Keeps later tables off this one's text. */
export function claim(sheet: Sheet, table: Draft): Draft {
  for (const cell of table.cells) for (const word of cell.words) word.source.taken = true;
  sheet.tables.add(boxOf(table));
  return table;
}
