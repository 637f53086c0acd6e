import { type Break, columnAfter, firstWhere, Hint, IntList, isBlankCode, LineList } from "@pagewise/core";
import { CharacterReader, isPlainCode, isSpaceCode } from "./characters.ts";
import { Format, HINTS_OF_ALL, HINTS_OF_ANY } from "./format.ts";
import { TableCells } from "./table-cells.ts";

/** What parts a run from the one before it, weakest first. */
export const Gap = { none: 0, space: 1, cell: 2, line: 3, block: 4 } as const;

/** Past this many visible characters, a run's length is taken from its source rather than counted. */
const COUNTED_CHARACTERS = 60;
const LINE_ENDS = /\r\n?|[\n\f]/g;

export interface ListItem {
  /** The bullet or number that a browser draws; empty if none. */
  marker: string;
  level: number;
}

/** Stretches of visible text between tags, without their outer blanks, as parallel lists. */
export class Runs {
  readonly start: IntList = new IntList();
  readonly end: IntList = new IntList();
  readonly format: IntList = new IntList();
  readonly gap: IntList = new IntList();
  /** The table cell that holds the run, or -1. */
  readonly cell: IntList = new IntList();
  /** The blank columns before a run of preformatted text, where there are any. */
  readonly spaces: Map<number, number> = new Map();
  /** The list item that a run opens. */
  readonly items: Map<number, ListItem> = new Map();

  get count(): number {
    return this.start.length;
  }
}

/** Attribute values, each with the first run that follows its tag. */
export type Marks = { value: string; run: number }[];

/**
 * All that one pass over a document keeps: where its text lies and how it falls into lines. The line
 * index and the blocks of any range are both read from this, so no tag is parsed twice.
 */
export class Flow {
  readonly text: string;
  readonly runs: Runs = new Runs();
  readonly lines: LineList = new LineList();
  readonly firstRuns: IntList = new IntList();
  readonly cells: TableCells = new TableCells();
  readonly hrefs: Marks = [];
  readonly ids: Marks = [];
  /** The list item that the next run opens. */
  item: ListItem | undefined;
  private readonly reader: CharacterReader;
  private gap: number = Gap.block;
  /** A gap that takes the place of any line break before the next run, as between cells. */
  private joint: number = Gap.none;
  private spaces = 0;
  /** The hints of the breaks since the last run. */
  private breaksAhead = 0;
  private isPageEmpty = false;

  constructor(text: string) {
    this.text = text;
    this.reader = new CharacterReader(text);
  }

  lineOf(run: number): number {
    return firstWhere(this.lines.count, (later) => this.firstRuns.values[later] > run) - 1;
  }

  part(gap: number): void {
    if (gap > this.gap) this.gap = gap;
    if (gap >= Gap.line) this.spaces = 0;
  }

  /** A second line break in a row leaves a blank line, which ends the block. */
  breakLine(): void {
    this.part(this.gap >= Gap.line ? Gap.block : Gap.line);
  }

  /** Keeps the next run on the current line; `Gap.none` takes that back. */
  join(gap: number): void {
    this.joint = gap;
  }

  addBreak(position: number, hint: Break["hint"]): void {
    this.part(Gap.block);
    this.breaksAhead |= hint;
    if (hint === Hint.pageBreak) {
      // A break after one element and before the next is one break.
      if (this.isPageEmpty) return;
      this.isPageEmpty = true;
    }
    this.lines.addBreak(position, hint);
  }

  addPicture(): void {
    this.isPageEmpty = false;
  }

  addText(start: number, end: number, format: number): void {
    let lineStart = start;
    if (format & Format.keepsLines) {
      for (const { 0: ending, index } of this.text.slice(start, end).matchAll(LINE_ENDS)) {
        this.addPiece(lineStart, start + index, format);
        lineStart = start + index + ending.length;
        if (ending === "\f") this.addBreak(start + index, Hint.pageBreak);
        else this.breakLine();
      }
    }
    this.addPiece(lineStart, end, format);
  }

  private addPiece(from: number, to: number, format: number): void {
    const { reader, text } = this;
    const start = this.passBlanks(from, to, format);
    if (start >= to) return;
    let end = start;
    let length = 0;
    for (let position = start; position < to; ) {
      if (length === COUNTED_CHARACTERS) {
        const tail = this.tailStart(position, to);
        length += tail - position + 1;
        position = tail;
      }
      if (isPlainCode(text.charCodeAt(position))) {
        end = ++position;
        length++;
        continue;
      }
      const code = reader.read(position);
      position = reader.next;
      if (isBlankCode(code)) continue;
      end = position;
      length += reader.units;
    }
    this.addRun(start, end, length, format);
    this.passBlanks(end, to, format);
  }

  /** A late position from which reading on is sure to find the last visible character, if one follows `from`. */
  private tailStart(from: number, to: number): number {
    let position = to - 1;
    for (; position > from; position--) {
      const isWordStart = this.text.charCodeAt(position - 1) <= 0x20;
      if (isWordStart && !isBlankCode(this.reader.read(position))) break;
    }
    return position;
  }

  /** Notes the gap that blanks make, and gives the position after them. */
  private passBlanks(from: number, to: number, format: number): number {
    const { reader } = this;
    let position = from;
    for (; position < to; position = reader.next) {
      const code = reader.read(position);
      if (!isBlankCode(code)) break;
      if (this.gap === Gap.none && isSpaceCode(code)) this.gap = Gap.space;
      if (format & Format.keepsSpaces && isSpaceCode(code)) this.spaces = columnAfter(this.spaces, code);
    }
    return position;
  }

  /** No line runs across a break, but a rule may underline a cell in the middle of a row. */
  private isJoined(): boolean {
    if (this.joint === Gap.none || this.runs.count === 0) return false;
    return this.breaksAhead === 0 || (this.breaksAhead === Hint.rule && this.joint === Gap.cell);
  }

  private addRun(start: number, end: number, length: number, format: number): void {
    const { runs, lines } = this;
    const gap = this.isJoined() ? this.joint : this.gap;
    if (gap >= Gap.line) {
      this.firstRuns.push(runs.count);
      lines.add(
        start,
        end,
        length,
        (format & (HINTS_OF_ALL | HINTS_OF_ANY)) | (gap === Gap.block ? Hint.blockStart : 0),
      );
    } else {
      const line = lines.count - 1;
      lines.end.values[line] = end;
      lines.length.values[line] += gap === Gap.none ? length : length + 1;
      lines.hints.values[line] = (lines.hints.values[line] & (format | ~HINTS_OF_ALL)) | (format & HINTS_OF_ANY);
    }
    if (this.spaces > 0) runs.spaces.set(runs.count, this.spaces);
    if (this.item) runs.items.set(runs.count, this.item);
    runs.start.push(start);
    runs.end.push(end);
    runs.format.push(format);
    runs.gap.push(gap);
    runs.cell.push(this.cells.current());
    this.gap = Gap.none;
    this.joint = Gap.none;
    this.spaces = 0;
    this.item = undefined;
    this.breaksAhead = 0;
    this.isPageEmpty = false;
  }
}
