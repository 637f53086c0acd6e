import { firstWhere, groupBy, Hint, type LineIndex, type SectionEvidence } from "@pagewise/core";
import { isStressed, lookOf } from "../look.ts";
import { linesBetween, PageLines } from "../page-lines.ts";
import { beforeRunIn, keyOf, parseTitle } from "../titles.ts";
import { type Match, matchTitle, numberLineBefore, type Wanted, wantedOf } from "./match-title.ts";
import { plainLabel } from "./page-reference.ts";

/** A link may lead to the foot of the page before its heading, or to the running head above it. */
const LINK_REACH = 7;
/** Past this many lines a page is no help in finding a heading. */
const MAX_PAGE_LINES = 600;
const KEY_PREFIX = 10;
const MAX_NAMESAKES = 40;
/** Off the stated page, only a match this good is believed. */
export const SURE_MATCH = 0.75;
const BONUS = {
  stressed: 0.15,
  blockStart: 0.1,
  perPoint: 0.005,
  repeat: -0.45,
  partOfTitle: -0.25,
  early: -0.3,
  perLineAway: -0.02,
};

/** What an entry of the contents says about its heading. */
export interface Entry {
  /** Where a title wraps it may be unclear which lines belong to it, so there may be several to try. */
  titles: readonly string[];
  page: string | undefined;
  /** The line that its link leads to, or -1. */
  target: number;
}

/** Finds the real heading that an entry stands for. */
export class HeadingLocator {
  readonly pages: PageLines;
  /** The lines of the contents themselves, which are never headings. */
  readonly excluded: Set<number> = new Set();
  readonly #index: LineIndex;
  readonly #pagesByLabel: Map<string, { page: number }[]>;
  #linesByPrefix: Map<string, number[]> | undefined;

  constructor(evidence: SectionEvidence) {
    this.pages = new PageLines(evidence);
    this.#index = evidence.index;
    this.#pagesByLabel = groupBy(evidence.pageMap.pages, ({ label }) => plainLabel(label ?? ""));
  }

  /** By the entry's link, or else its page. The heading is expected, though not bound, to follow the line `after`. */
  locate({ titles, page, target }: Entry, after: number): Match | undefined {
    const linked = target < 0 ? undefined : this.near(titles, target);
    if (linked || page === undefined) return linked;
    const { pages } = this;
    const namesakes = this.#pagesByLabel.get(page) ?? [];
    const next = firstWhere(namesakes.length, (at) => pages.firstLine(namesakes[at].page + 1) > after);
    for (const named of [namesakes[next], namesakes[next + 1], namesakes[next - 1]]) {
      const match = named && this.onPage(titles, named.page, after);
      if (match) return match;
    }
    for (const away of namesakes[next] ? [1, -1] : []) {
      const match = this.onPage(titles, namesakes[next].page + away, after);
      if (match && match.score >= SURE_MATCH && match.line > after) return match;
    }
    return undefined;
  }

  near(titles: readonly string[], target: number): Match | undefined {
    const lines = linesBetween(Math.max(0, target - 1), Math.min(this.#index.count, target + LINK_REACH));
    return this.#best(titles, lines, (line) => BONUS.perLineAway * (line < target ? 3 : line - target));
  }

  onPage(titles: readonly string[], page: number, after: number): Match | undefined {
    const [from, to] = [this.pages.firstLine(page), this.pages.firstLine(page + 1)];
    if (to - from > MAX_PAGE_LINES) return undefined;
    return this.#best(titles, linesBetween(from, to), (line) => (line <= after ? BONUS.early : 0));
  }

  /** By the title alone, between two lines. */
  between(titles: readonly string[], after: number, before: number): Match | undefined {
    const index = this.#index;
    const blockStarts = (): number[] =>
      linesBetween(0, index.count).filter((line) => index.hints[line] & Hint.blockStart);
    this.#linesByPrefix ??= groupBy(blockStarts(), (line) => prefixOf(index.text(line)));
    const lines = titles.flatMap((title) => {
      const namesakes = this.#linesByPrefix?.get(prefixOf(title)) ?? [];
      const first = firstWhere(namesakes.length, (at) => namesakes[at] > after);
      return namesakes.slice(first, first + MAX_NAMESAKES).filter((line) => line < before);
    });
    const match = this.#best(titles, lines, () => 0);
    return match && match.score >= SURE_MATCH ? match : undefined;
  }

  #best(titles: readonly string[], lines: readonly number[], bonusOf: (line: number) => number): Match | undefined {
    const wanted: Wanted[] = titles.map(wantedOf);
    let best: Match | undefined;
    let bestTotal = 0;
    for (const line of lines) {
      if (this.excluded.has(line)) continue;
      for (const [at, title] of wanted.entries()) {
        const match = matchTitle(this.#index, line, title);
        const total = match
          ? match.score + this.#prominence(match) + bonusOf(line) + (at > 0 ? BONUS.partOfTitle : 0)
          : 0;
        if (total > bestTotal) [best, bestTotal] = [match, total];
      }
    }
    return best && numberLineBefore(this.#index, best);
  }

  #prominence({ line, title }: Match): number {
    const look = lookOf(this.#index, line, title);
    return (
      (isStressed(look) ? BONUS.stressed : 0) +
      (this.#index.hints[line] & Hint.blockStart ? BONUS.blockStart : 0) +
      BONUS.perPoint * look.size +
      (this.pages.repeats(line, "before") ? BONUS.repeat : this.pages.repeats(line, "after") ? BONUS.repeat / 3 : 0)
    );
  }
}

function prefixOf(text: string): string {
  const start = text.slice(0, 6 * KEY_PREFIX);
  return keyOf(beforeRunIn(parseTitle(start).name) || start).slice(0, KEY_PREFIX);
}
