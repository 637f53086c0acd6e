import { firstWhere } from "./collections.ts";
import { type Break, Hint, type LineIndex } from "./line-index.ts";
import type { SourceText } from "./source-text.ts";

/** A growing list of 32-bit integers. */
export class IntList {
  /** Replaced as the list grows; valid up to `length`. */
  values: Int32Array = new Int32Array(16);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  view(): Int32Array {
    return this.values.subarray(0, this.length);
  }

  private grow(): void {
    const values = new Int32Array(Math.max(1024, this.length * 2));
    values.set(this.values);
    this.values = values;
  }
}

/** What only the format knows about a line. `positionAt` is a position in the source's text. */
export interface LineDetails extends Pick<LineIndex, "text" | "style" | "linkTarget" | "pageMarks"> {
  positionAt(line: number, column: number): number;
}

/** Collects lines and breaks by their positions in a text, for a `LineIndex`. */
export class LineList {
  readonly start: IntList = new IntList();
  readonly end: IntList = new IntList();
  readonly length: IntList = new IntList();
  readonly hints: IntList = new IntList();
  private readonly breaks: Break[] = [];
  private nextHints: number = Hint.blockStart;

  get count(): number {
    return this.start.length;
  }

  add(start: number, end: number, length: number, hints: number): void {
    this.start.push(start);
    this.end.push(end);
    this.length.push(length);
    this.hints.push(hints | this.nextHints);
    this.nextHints = 0;
  }

  addBreak(position: number, hint: Break["hint"]): void {
    this.breaks.push({ line: this.count, offset: position, hint });
    this.nextHints |= hint | Hint.blockStart;
  }

  /** The index of the source's text between two positions. */
  toIndex(source: SourceText, from: number, to: number, details: LineDetails): LineIndex {
    return {
      count: this.count,
      range: { start: source.offsetOf(from), end: source.offsetOf(to) },
      start: toOffsets(this.start.view(), source),
      end: toOffsets(this.end.view(), source),
      length: this.length.view(),
      hints: this.hints.view(),
      breaks: this.breaks.map(({ line, offset, hint }) => ({ line, offset: source.offsetOf(offset), hint })),
      text: details.text,
      style: details.style,
      linkTarget: details.linkTarget,
      pageMarks: details.pageMarks,
      offsetAt: (line, column) => source.offsetOf(details.positionAt(line, column)),
      search: (pattern) => this.search(source.text.slice(from, to), from, pattern),
    };
  }

  private search(text: string, from: number, pattern: RegExp): number[] {
    const scanner = new RegExp(pattern.source, `${pattern.flags.replace(/[gmy]/g, "")}gm`);
    const start = this.start.values;
    const end = this.end.values;
    const lines: number[] = [];
    for (let match = scanner.exec(text); match; match = scanner.exec(text)) {
      const position = from + match.index;
      const line = firstWhere(this.count, (index) => end[index] > position);
      if (line === this.count) break;
      if (position + Math.max(1, match[0].length) > start[line]) {
        lines.push(line);
        scanner.lastIndex = end[line] - from;
      } else scanner.lastIndex = match.index + 1;
    }
    return lines;
  }
}

function toOffsets(positions: Int32Array, source: SourceText): Int32Array {
  const last = source.text.length;
  return source.offsetOf(last) === last ? positions : positions.map((position) => source.offsetOf(position));
}
