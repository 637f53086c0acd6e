import { type Box, boxAround, centreX, firstWhere, growBox, overlapX } from "@pagewise/core";
import { count, edgesUpTo, gather, last, map, measure, runsOf, sortBy } from "../arrays.ts";
import { type Phrase, phraseOf, type TextRow, WORD_SPACE } from "./phrases.ts";
import { coverage, levelsBetween } from "./rules.ts";
import type { Sheet, Word } from "./sheet.ts";
import { isValue } from "./tokens.ts";

/** The blank strip or the rule between two columns. */
interface Gutter {
  from: number;
  to: number;
  ruled: boolean;
}

export interface Columns {
  /** Where one column ends and the next starts. */
  cuts: number[];
  /** For each column, the box around the text that is in it alone. */
  extents: Box[];
}

/** A gutter is crossed by at most this share of the rows that fill the emptier column beside it. */
const MAX_CROSSING = 0.34;
/** Edges this close, in em, were set to line up. */
const FLUSH = 0.06;

/** Where the text of a column may line up: at its left, its right or its middle. */
export const ALIGNMENTS: readonly ((box: Box) => number)[] = [(box) => box[0], (box) => box[2], centreX];

/** The phrases of a row that `phrase` lies over or under. */
export function phrasesUnder(phrase: Phrase, { phrases }: TextRow): Phrase[] {
  return phrases.slice(
    firstWhere(phrases.length, (at) => phrases[at].bbox[2] > phrase.bbox[0]),
    firstWhere(phrases.length, (at) => phrases[at].bbox[0] >= phrase.bbox[2]),
  );
}

/** The phrases that show where columns are: not those alone on a line, nor headings over several. */
function witnesses(rows: readonly TextRow[]): Phrase[] {
  const parted = rows.filter((row) => row.phrases.length > 1);
  return gather(parted, (row, i) => {
    const below = parted.slice(i + 1, i + 3);
    const spans = (phrase: Phrase): boolean => below.every((other) => phrasesUnder(phrase, other).length > 1);
    return below.length === 0 ? row.phrases : row.phrases.filter((phrase) => !spans(phrase));
  });
}

/** The valleys in the count of phrases that cover each x. */
function valleys(phrases: readonly Phrase[]): Gutter[] {
  const edges = gather(phrases, ({ bbox }) => [
    { x: bbox[0], step: 1 },
    { x: bbox[2], step: -1 },
  ]);
  edges.sort((a, b) => a.x - b.x || b.step - a.step);
  const gutters: Gutter[] = [];
  let depth = 0;
  let peak = 0;
  let floor: { depth: number; from: number; to: number } | undefined;
  for (let i = 0; i + 1 < edges.length; i++) {
    depth += edges[i].step;
    const from = edges[i].x;
    const to = edges[i + 1].x;
    if (floor && depth > floor.depth && floor.depth <= MAX_CROSSING * Math.min(peak, depth)) {
      gutters.push({ from: floor.from, to: floor.to, ruled: false });
      peak = 0;
    }
    if (depth >= peak) {
      peak = depth;
      floor = undefined;
    } else if (!floor || depth < floor.depth || (depth === floor.depth && to - from > floor.to - floor.from)) {
      floor = { depth, from, to };
    }
  }
  return gutters;
}

function middleOf(gutter: Gutter): number {
  return (gutter.from + gutter.to) / 2;
}

/** The vertical rules that part some row's text. */
function ruledGutters(box: Box, sheet: Sheet): Gutter[] {
  return map(
    levelsBetween(sheet.strokes().vertical, box[0], box[2]).filter((level) => coverage(level, box[1], box[3]) > 0),
    ({ at }) => ({ from: at, to: at, ruled: true }),
  );
}

/**
 * Drops each gutter that too few rows have text on both sides of, narrowest first: a heading set left
 * and its numbers set right are one column.
 */
function supported(gutters: Gutter[], rows: readonly TextRow[]): Gutter[] {
  const filled = Array.from({ length: gutters.length + 1 }, () => ({ rows: new Set<TextRow>(), first: 0, last: 0 }));
  filled.forEach((column, i) => {
    column.first = column.last = i;
  });
  for (const row of rows) {
    for (const { bbox } of row.phrases) {
      const column = firstWhere(gutters.length, (at) => middleOf(gutters[at]) > bbox[0]);
      if (column === gutters.length || bbox[2] <= gutters[column].to + 1) filled[column].rows.add(row);
    }
  }
  const isGrid = count(gutters, (gutter) => gutter.ruled) >= Math.max(2, gutters.length / 3);
  const needed = isGrid || rows.length > 4 ? 2 : 1;
  const strength = (gutter: Gutter): number => (gutter.ruled ? Number.MAX_VALUE : gutter.to - gutter.from);
  const dropped = new Set<Gutter>();
  for (const [i, gutter] of [...gutters.entries()].sort((a, b) => strength(a[1]) - strength(b[1]))) {
    const [small, large] = sortBy([filled[i], filled[i + 1]], (column) => column.rows.size);
    const shared = count([...small.rows], (row) => large.rows.has(row));
    const isHeaded = small.rows.size > 1 && !isGrid && small.rows.has(rows[0]) && large.rows.has(rows[0]);
    const areBothFull = small.rows.size >= Math.max(3, rows.length / 5);
    if (gutter.ruled ? small.rows.size > 0 : shared >= needed || isHeaded || areBothFull) continue;
    dropped.add(gutter);
    for (const row of small.rows) large.rows.add(row);
    large.first = Math.min(small.first, large.first);
    large.last = Math.max(small.last, large.last);
    filled[large.first] = filled[large.last] = large;
  }
  return gutters.filter((gutter) => !dropped.has(gutter));
}

export function columnsAt(cuts: number[], rows: readonly TextRow[]): Columns {
  const box = boxAround(rows);
  const extents: Box[] = [];
  for (const { bbox } of gather(rows, (row) => row.phrases)) {
    const column = edgesUpTo(cuts, bbox[0]);
    if (column < cuts.length && bbox[2] > cuts[column]) continue;
    extents[column] ??= [...bbox];
    growBox(extents[column], bbox);
  }
  return {
    cuts,
    extents: Array.from(
      { length: cuts.length + 1 },
      (_, i): Box => extents[i] ?? [cuts[i - 1] ?? box[0], box[1], cuts[i] ?? box[2], box[3]],
    ),
  };
}

export function findColumns(rows: readonly TextRow[], sheet: Sheet): Columns {
  const box = boxAround(rows);
  const gutters = sortBy(valleys(witnesses(rows)).concat(ruledGutters(box, sheet)), middleOf);
  return columnsAt(measure(supported(gutters, rows), middleOf), rows);
}

/** Parts a phrase that only runs together because two cells nearly touch. */
function splitAtCuts(phrase: Phrase, { cuts, extents }: Columns): Phrase[] {
  if (phrase.words.length === 1) return [phrase];
  const columnOf = (word: Word): number => edgesUpTo(cuts, centreX(word.bbox));
  if (columnOf(phrase.words[0]) === columnOf(last(phrase.words))) return [phrase];
  const parts = map(
    runsOf(phrase.words, (word, _, first) => columnOf(word) === columnOf(first)),
    phraseOf,
  );
  const em = phrase.font.size;
  const isSet = ({ bbox, words }: Phrase, mark: (box: Box) => number): boolean =>
    Math.abs(mark(bbox) - mark(extents[columnOf(words[0])])) < FLUSH * em;
  if (ALIGNMENTS.some((mark) => parts.every((part) => isSet(part, mark)))) return parts;
  const space = (phrase.font.monospace ? 1 : WORD_SPACE) * em;
  const areFigures = parts.slice(-2).every((part) => isValue(part.text));
  const joined = runsOf(
    parts,
    (part, previous) => part.bbox[0] - previous.bbox[2] < space && !(areFigures && isValue(part.text)),
  );
  return map(joined, (run) => phraseOf(gather(run, (part) => part.words)));
}

/** Gives each phrase its columns, and leaves a row no more than one phrase in any column. */
export function placeInColumns(row: TextRow, columns: Columns): void {
  const { cuts, extents } = columns;
  const placed: Phrase[] = [];

  for (const phrase of gather(row.phrases, (whole) => splitAtCuts(whole, columns))) {
    const { bbox } = phrase;
    phrase.first = edgesUpTo(cuts, bbox[0]);
    phrase.last = Math.max(
      phrase.first,
      firstWhere(cuts.length, (at) => cuts[at] >= bbox[2]),
    );
    // Reaching into a gutter is not spanning, unless the phrase has no column of its own.
    const reaches = (column: number): boolean => overlapX(bbox, extents[column]) > 0.1 * phrase.font.size;
    if (phrase.first < phrase.last && !reaches(phrase.last) && reaches(phrase.last - 1)) phrase.last--;
    if (phrase.first < phrase.last && !reaches(phrase.first) && reaches(phrase.first + 1)) phrase.first++;
    const previous = placed.at(-1);
    if (previous && previous.last >= phrase.first) {
      if (previous.first < phrase.first) previous.last = phrase.first - 1;
      else if (phrase.last > previous.last) phrase.first = previous.last + 1;
      else {
        for (const word of phrase.words) previous.words.push(word);
        previous.text += ` ${phrase.text}`;
        growBox(previous.bbox, bbox);
        continue;
      }
    }
    placed.push(phrase);
  }
  row.phrases = placed;
}
