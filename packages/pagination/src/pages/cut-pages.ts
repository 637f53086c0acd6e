import { type Break, type Candidate, firstWhere, Hint, type LineIndex } from "@pagewise/core";
import { rulerOf } from "./ruler.ts";

/** How much of a header or footer may lie between its number and the break, in visible characters. */
const MAX_FURNITURE = 180;
const MAX_FURNITURE_LINES = 5;
/** A page is held whole in memory, so endless unnumbered text is cut into pages of at most this many lines. */
const MAX_UNNUMBERED_LINES = 20_000;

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

/** Where a marker ends or starts its page. */
interface Cut {
  marker: Candidate;
  offset: number;
  /** The first line after the cut. */
  line: number;
  /** Whether a stated break lies there. */
  stated: boolean;
}

/** Cuts flowing text at its markers, and at the page breaks between them. */
export function cutLeaves(markers: readonly Candidate[], index: LineIndex): Leaf[] {
  const breaks = distinctBreaks(index);
  const leaves: Leaf[] = [{ start: index.range.start }];
  const open = (): Leaf => leaves[leaves.length - 1];
  const startLeaf = (start: number): void => {
    if (start > open().start) leaves.push({ start });
  };
  let last: Cut | undefined;
  markers.forEach((marker, at) => {
    const cut = cutAt(marker, markers[at - 1], markers[at + 1], breaks, index);
    for (const { offset } of dividers(last, cut, breaks, index)) startLeaf(offset);
    // A header with no line between it and the last cut belongs to the leaf that is already open.
    const startsPage = marker.position === "inline" || (marker.position === "header" && cut.line > (last?.line ?? 0));
    if (startsPage) startLeaf(cut.offset);
    if (open().marker) startLeaf(index.offsetAt(marker.line, marker.column));
    open().marker = marker;
    if (marker.position === "footer" && cut.line < index.count) startLeaf(cut.offset);
    last = cut;
  });
  for (const { offset } of dividers(last, undefined, breaks, index)) startLeaf(offset);
  return markers.length > 0 ? leaves : ofBoundedLength(leaves, index);
}

function ofBoundedLength(leaves: readonly Leaf[], { start, end: lineEnds, hints, count, range }: LineIndex): Leaf[] {
  const lineAt = (offset: number): number => firstWhere(count, (line) => start[line] >= offset);
  return leaves.flatMap((leaf, at) => {
    const pieces = [leaf];
    const end = lineAt(leaves[at + 1]?.start ?? range.end);
    for (let from = lineAt(leaf.start); end - from > MAX_UNNUMBERED_LINES; ) {
      let cut = from + MAX_UNNUMBERED_LINES;
      while (cut > from && !(hints[cut] & Hint.blockStart)) cut--;
      from = cut > from ? cut : from + MAX_UNNUMBERED_LINES;
      pieces.push({ start: lineEnds[from - 1] });
    }
    return pieces;
  });
}

/** The breaks that part unnumbered pages between two cuts: page breaks, or rules that match the skipped numbers. */
function dividers(from: Cut | undefined, to: Cut | undefined, breaks: readonly Break[], index: LineIndex): Break[] {
  // Breaks that the markers themselves do not stand by are not those of the numbered pages.
  if (from && to && !from.stated && !to.stated) return [];
  const first = from ? Math.max(from.line, from.marker.line) + 1 : 1;
  const between = linesIn(breaks, first, to ? Math.min(to.line, to.marker.line + 1) : index.count);
  const pageBreaks = between.filter(({ hint }) => hint === Hint.pageBreak);
  const skipped = from && to ? to.marker.label.value - from.marker.label.value - 1 : 0;
  return pageBreaks.length === 0 && between.length === skipped ? between : pageBreaks;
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
    return { marker, offset: index.offsetAt(line, Math.max(column - template.indexOf("#"), 0)), line, stated: false };
  }
  const { characters } = rulerOf(index);
  const isFooter = position === "footer";
  const edge = isFooter ? line + 1 : line;
  const reach = isFooter
    ? linesIn(breaks, edge, Math.min(edge + MAX_FURNITURE_LINES, (next?.line ?? index.count) + 1))
    : linesIn(breaks, Math.max(edge - MAX_FURNITURE_LINES, previous?.line ?? -1) + 1, edge + 1).reverse();
  const near = reach.filter((it) => Math.abs(characters[it.line] - characters[edge]) <= MAX_FURNITURE);
  const found = near.find(({ hint }) => hint === Hint.pageBreak) ?? near[0];
  if (found) return { marker, offset: found.offset, line: found.line, stated: true };
  if (isFooter && !next && characters[index.count] - characters[edge] <= MAX_FURNITURE) {
    return { marker, offset: index.range.end, line: index.count, stated: true };
  }
  return { marker, offset: isFooter ? index.end[line] : index.start[line], line: edge, stated: false };
}
