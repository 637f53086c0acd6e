import {
  type Block,
  type DocumentPass,
  isFurniture,
  type Line,
  type ListMarker,
  listMarker,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { gather, map } from "../arrays.ts";
import {
  emOf,
  endingOf,
  leftOf,
  lengthOf,
  rightEdge,
  rightOf,
  sharesRow,
  sliceBlock,
  withLines,
  withRole,
} from "./blocks.ts";
import { dotsOf, hasDotBefore } from "./drawn-bullets.ts";

export interface ListOptions {
  /** An item that starts this many em right of the one before it is nested in it. */
  indent: number;
  /** A line that ends this many em before the margin is the last of its paragraph. */
  shortLine: number;
}

const DEFAULTS: ListOptions = { indent: 0.8, shortLine: 5 };

/** An item further right than this many em is in another column. */
const DEEPEST_INDENT = 10;
const DEEPEST_LEVEL = 6;
/** These also start lines of prose, formulas and notes. */
const DOUBTFUL_BULLET = /^[-–—−*+o·⋅»→⇒]$/;
const ENDS_CLAUSE = /[.:;!?。：]["”)]?$|\b(?:and|or)$/;
const DRAWN_BULLET: ListMarker = { kind: "bullet", text: "•", end: 0 };
const ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv"];

/** An open list: where its markers stand, and their shape. */
interface Level {
  left: number;
  shape: string;
}

/** Gives each item of a list a block of its own, with its depth. */
export function lists(options?: Partial<ListOptions>): Plugin {
  const settings = withDefaults("lists", DEFAULTS, options);
  // A document pass only so that it runs once running heads and numbered headings are known.
  const documentPass: DocumentPass = { summarize() {}, decide() {}, apply: (page) => markLists(page, settings) };
  return {
    name: "lists",
    provides: "structure",
    needs: ["rules"],
    after: ["running-heads", "code", "headings"],
    documentPass,
  };
}

export function markLists(page: Page, options: ListOptions = DEFAULTS): void {
  const markers = markersOf(page);
  if (markers.size === 0) return;
  const seen = new Map<string, number>();
  for (const { text } of markers.values()) seen.set(text, (seen.get(text) ?? 0) + 1);
  const open: Level[] = [];
  page.blocks = gather(joinLoneMarkers(page.blocks, markers), (block) => {
    const pieces = block.role === undefined ? splitItems(block, markers, seen, options) : [block];
    for (const piece of pieces) {
      const [first] = piece.lines;
      const marker = markers.get(first);
      if (piece.role === "listItem" && marker) piece.level = nest(open, first, marker, options.indent);
      else if (open.length > 0 && !isFurniture(piece)) placeUnderItem(open, piece);
    }
    return pieces;
  });
}

function markersOf(page: Page): Map<Line, ListMarker> {
  const dots = dotsOf(page);
  const markers = new Map<Line, ListMarker>();
  for (const { lines, role } of page.blocks) {
    if (role !== undefined) continue;
    lines.forEach((line, at) => {
      const marker = listMarker(line) ?? (hasDotBefore(line, dots) ? DRAWN_BULLET : undefined);
      if (marker && (at === 0 || !sharesRow(lines[at - 1], line))) markers.set(line, marker);
    });
  }
  return markers;
}

/** A bullet may be a block of its own, before the block of its text. */
function joinLoneMarkers(blocks: readonly Block[], markers: ReadonlyMap<Line, ListMarker>): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const before = joined[joined.length - 1];
    const line = before?.lines.length === 1 ? before.lines[0] : undefined;
    const isLone = line !== undefined && (markers.get(line)?.end ?? -1) >= lengthOf(line);
    const takesText = isLone && block.role === undefined && !markers.has(block.lines[0]);
    if (takesText && (line.start !== undefined || sharesRow(line, block.lines[0]))) {
      joined[joined.length - 1] = withLines(block, [line, ...block.lines]);
    } else joined.push(block);
  }
  return joined;
}

function splitItems(
  block: Block,
  markers: ReadonlyMap<Line, ListMarker>,
  seen: ReadonlyMap<string, number>,
  options: ListOptions,
): Block[] {
  const { lines } = block;
  if (!lines.some((line) => markers.has(line))) return [block];
  const margin = rightEdge(lines);
  const pieces: Block[] = [];
  let start = 0;
  let isItem = false;
  const cut = (at: number): void => {
    if (at > start)
      pieces.push(isItem ? withRole(sliceBlock(block, start, at), "listItem") : sliceBlock(block, start, at));
    start = at;
  };
  lines.forEach((line, at) => {
    const marker = markers.get(line);
    const before = lines[Math.max(0, at - 1)];
    const em = emOf(line);
    const followsEnd = margin - rightOf(before) > options.shortLine * em;
    if (marker) {
      const isInLine = isItem && Math.abs(leftOf(line) - leftOf(lines[start])) < options.indent * em;
      const hangs = isInLine && (at === start + 1 || leftOf(before) > leftOf(line) + em / 2);
      const isBreak = at === 0 || followsEnd || hangs || ENDS_CLAUSE.test(endingOf(before));
      if (!opensItem(marker, at === 0, isBreak, seen)) return;
      cut(at);
      isItem = true;
    } else if (isItem && followsEnd && leftOf(line) < leftOf(lines[start]) + em / 4 && !sharesRow(before, line)) {
      if (lengthOf(before) <= (markers.get(before)?.end ?? 0) || /^\s*\p{Ll}/u.test(line.spans[0].text)) return;
      cut(at);
      isItem = false;
    }
  });
  cut(lines.length);
  return pieces;
}

function opensItem(
  marker: ListMarker,
  opensBlock: boolean,
  isBreak: boolean,
  seen: ReadonlyMap<string, number>,
): boolean {
  const { kind, text } = marker;
  if (kind === "bullet")
    return !DOUBTFUL_BULLET.test(text) || (isBreak && ((seen.get(text) ?? 0) > 1 || (opensBlock && text === "·")));
  // "A." may be an initial and "12." the end of a sentence, unless the page also has "B." or "13.".
  if (opensBlock && (kind === "number" || !text.endsWith("."))) return true;
  return isBreak && neighboursOf(text).some((neighbour) => seen.has(neighbour));
}

/** The markers that would come before and after one. */
function neighboursOf(marker: string): string[] {
  const value = marker.replace(/[()[\].]/g, "");
  const roman = ROMAN.indexOf(value.toLowerCase());
  return gather([-1, 1], (step) => {
    if (/\d/.test(value)) return marker.replace(value, String(Number(value) + step));
    const numeral = (roman < 0 ? undefined : ROMAN[roman + step]) ?? "?";
    const letter = String.fromCharCode(value.charCodeAt(0) + step);
    return map([letter, value === value.toLowerCase() ? numeral : numeral.toUpperCase()], (other) =>
      marker.replace(value, other),
    );
  });
}

/** Closes the lists whose markers a block does not stand to the right of. A paragraph then belongs to the last item. */
function placeUnderItem(open: Level[], block: Block): void {
  const em = emOf(block.lines[0]);
  const left = block.lines.reduce((least, line) => Math.min(least, leftOf(line)), Number.POSITIVE_INFINITY);
  const holds = (level: Level): boolean => left > level.left + em / 2 && left < level.left + (DEEPEST_INDENT / 2) * em;
  open.length = block.role === "heading" ? 0 : open.findLastIndex(holds) + 1;
  if (open.length > 0 && block.role === undefined) block.level = open.length;
}

/** Brings the open lists up to date with an item, and gives its level. */
function nest(open: Level[], line: Line, { text }: ListMarker, indent: number): number {
  const left = leftOf(line);
  const em = emOf(line);
  const shape = text
    .replace(/\d+/, "1")
    .replace(/[a-zа-я]+/, "a")
    .replace(/[A-Z]+/, "A");
  const shift = (level: Level): number => (left - level.left) / em;
  const isElsewhere = open.length > 0 && Math.abs(shift(open[open.length - 1])) > DEEPEST_INDENT;
  // Where indents tell nothing, as in HTML or atop a new column, an item joins the list of its own shape.
  const own = open.findLastIndex((level) => level.shape === shape && (isElsewhere || Math.abs(shift(level)) < indent));
  if (own >= 0 || isElsewhere) open.length = Math.max(own, 0);
  else {
    const nestsByShape = line.start !== undefined && left === 0;
    while (open.length > 0 && shift(open[open.length - 1]) < (nestsByShape ? 0 : indent)) open.pop();
  }
  open.length = Math.min(open.length, DEEPEST_LEVEL - 1);
  return open.push({ left, shape });
}
