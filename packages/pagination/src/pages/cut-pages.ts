import { type Break, type Candidate, firstWhere, Hint, type LineIndex } from "@pagewise/core";
import { rulerOf } from "./ruler.ts";

/** How much of a header or footer may lie between its number and the break, in visible characters. */
const MAX_FURNITURE = 180;
const MAX_FURNITURE_LINES = 5;

/** A page before it has its label. In markup and text, it runs from `start` to the next page's start. */
export interface Leaf {
  start: number;
  marker?: Candidate;
}

/** One leaf for each physical page. */
export function sheetLeaves(markers: readonly Candidate[], index: LineIndex): Leaf[] {
  const { pages } = rulerOf(index);
  const leaves = Array.from(index.sheets?.sizes ?? [], (_, page): Leaf => ({ start: page }));
  for (const marker of markers) leaves[pages[marker.line]].marker ??= marker;
  return leaves;
}

/** Where a marker ends or starts its page, and whether a stated break is what lies there. */
interface Cut {
  offset: number;
  line: number;
  stated: boolean;
}

/** Cuts flowing text at its markers, and at the page breaks between them. */
export function cutLeaves(markers: readonly Candidate[], index: LineIndex): Leaf[] {
  const breaks = distinctBreaks(index);
  const cuts = markers.map((marker, at) => cutAt(marker, markers[at - 1], markers[at + 1], breaks, index));
  const leaves: Leaf[] = [{ start: index.range.start }];
  const startLeaf = (start: number): void => {
    if (start > leaves[leaves.length - 1].start) leaves.push({ start });
  };
  for (let at = 0; at <= markers.length; at++) {
    const [previous, next] = [markers[at - 1], markers[at]];
    const [from, to] = [cuts[at - 1], cuts[at]];
    // Breaks that the markers themselves do not stand by are not those of the numbered pages.
    if (from?.stated !== false || to?.stated !== false || markers.length === 0) {
      const between = linesIn(breaks, (from?.line ?? 0) + 1, to?.line ?? index.count);
      const skipped = previous && next ? next.label.value - previous.label.value - 1 : 0;
      const stated = between.filter(({ hint }) => hint === Hint.pageBreak);
      const dividers = stated.length === 0 && between.length === skipped ? between : stated;
      for (const { offset, line } of dividers) {
        const onOwnPage = (previous && line <= previous.line) || (next && line > next.line);
        if (!onOwnPage) startLeaf(offset);
      }
    }
    if (!next) break;
    // A header that follows a footer's page without a line between them starts the leaf that is already open.
    if (next.position !== "footer" && (to.line > (from?.line ?? 0) || next.position === "inline")) startLeaf(to.offset);
    if (leaves[leaves.length - 1].marker) startLeaf(index.offsetAt(next.line, next.column));
    leaves[leaves.length - 1].marker = next;
    if (next.position === "footer" && to.line < index.count) startLeaf(to.offset);
  }
  return leaves;
}

/** One break for each place between two lines: the first page break there, or else the first rule. */
function distinctBreaks({ breaks }: LineIndex): Break[] {
  const distinct: Break[] = [];
  for (const next of breaks) {
    const last = distinct[distinct.length - 1];
    if (last?.line !== next.line) distinct.push(next);
    else if (last.hint === Hint.rule && next.hint === Hint.pageBreak) distinct[distinct.length - 1] = next;
  }
  return distinct;
}

/** The breaks before the lines from `fromLine` up to, and without, `toLine`. */
function linesIn(breaks: readonly Break[], fromLine: number, toLine: number): Break[] {
  const firstFrom = (line: number): number => firstWhere(breaks.length, (at) => breaks[at].line >= line);
  return breaks.slice(firstFrom(fromLine), firstFrom(toLine));
}

function cutAt(
  marker: Candidate,
  previous: Candidate | undefined,
  next: Candidate | undefined,
  breaks: readonly Break[],
  index: LineIndex,
): Cut {
  const { line, column, template, position } = marker;
  if (position === "inline") {
    return { offset: index.offsetAt(line, Math.max(column - template.indexOf("#"), 0)), line, stated: false };
  }
  const { characters } = rulerOf(index);
  const isFooter = position === "footer";
  const edge = isFooter ? line + 1 : line;
  const reach = isFooter
    ? linesIn(breaks, edge, Math.min(edge + MAX_FURNITURE_LINES, (next?.line ?? index.count) + 1))
    : linesIn(breaks, Math.max(edge - MAX_FURNITURE_LINES, previous?.line ?? -1) + 1, edge + 1).reverse();
  const near = reach.filter((it) => Math.abs(characters[it.line] - characters[edge]) <= MAX_FURNITURE);
  const found = near.find(({ hint }) => hint === Hint.pageBreak) ?? near[0];
  if (found) return { offset: found.offset, line: found.line, stated: true };
  if (isFooter && !next && characters[index.count] - characters[edge] <= MAX_FURNITURE) {
    return { offset: index.range.end, line: index.count, stated: true };
  }
  return { offset: isFooter ? index.end[line] : index.start[line], line: edge, stated: false };
}
