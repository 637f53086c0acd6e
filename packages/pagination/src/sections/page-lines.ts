import { firstWhere, type LineIndex, type MappedPage, type SectionEvidence } from "@pagewise/core";
import { keyOf } from "./titles.ts";

/** How many lines at the top and at the bottom of a page may be running heads. */
const EDGE_LINES = 3;
/** Left and right pages may differ, so a running head is looked for this many pages away. */
const REPEAT_REACH = 2;
const MAX_RUNNING_HEAD_LENGTH = 200;

/** Which lines lie on which page of the page map. */
export class PageLines {
  readonly pages: readonly MappedPage[];
  readonly #index: LineIndex;
  readonly #firstLines: number[];
  readonly #edgeKeys = new Map<number, Map<number, string>>();

  constructor({ index, pageMap }: Pick<SectionEvidence, "index" | "pageMap">) {
    const { sheets, count, start } = index;
    this.pages = pageMap.pages;
    this.#index = index;
    this.#firstLines = this.pages.map((page) =>
      firstWhere(count, (line) => (sheets ? sheets.place(line).page >= page.page : start[line] >= (page.start ?? 0))),
    );
  }

  pageOf(line: number): number {
    return Math.max(0, firstWhere(this.pages.length, (page) => this.#firstLines[page] > line) - 1);
  }

  /** The page's first line; past the last page, the number of lines. */
  firstLine(page: number): number {
    return this.#firstLines[Math.max(0, page)] ?? this.#index.count;
  }

  /** Whether the line is at its page's edge, and stands again at that of one of the pages just before or after. */
  repeats(line: number, direction: "before" | "after"): boolean {
    const page = this.pageOf(line);
    const key = this.#edgeOf(page).get(line);
    for (let away = 1; key && away <= REPEAT_REACH; away++) {
      const other = page + (direction === "before" ? -away : away);
      if (other >= 0 && [...this.#edgeOf(other).values()].includes(key)) return true;
    }
    return false;
  }

  /** The short lines at a page's edges, each with what it has in common with its repeats. */
  #edgeOf(page: number): Map<number, string> {
    let keys = this.#edgeKeys.get(page);
    if (keys) return keys;
    keys = new Map();
    const index = this.#index;
    const label = this.pages[page]?.label;
    for (const line of this.#edgeLines(page)) {
      if (index.length[line] > MAX_RUNNING_HEAD_LENGTH) continue;
      const words = index.text(line).split(/\s+/);
      // A page number stands at either end; elsewhere the same digits are part of the title.
      const text = words.filter((word, at) => word !== label || (at > 0 && at < words.length - 1)).join("");
      keys.set(line, `${Math.round(index.style(line).size)} ${keyOf(text)}`);
    }
    this.#edgeKeys.set(page, keys);
    return keys;
  }

  #edgeLines(page: number): number[] {
    const lines = linesBetween(this.firstLine(page), this.firstLine(page + 1));
    const { sheets } = this.#index;
    if (sheets) lines.sort((a, b) => sheets.place(a).bbox[1] - sheets.place(b).bbox[1]);
    return [...lines.slice(0, EDGE_LINES), ...lines.slice(-EDGE_LINES)];
  }
}

/** `to` is excluded. */
export function linesBetween(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
}
