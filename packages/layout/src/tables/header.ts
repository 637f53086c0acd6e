import { boxAround, boxWidth, centreX, firstWhere } from "@pagewise/core";
import { count, last } from "../arrays.ts";
import { ALIGNMENTS, type Columns } from "./columns.ts";
import type { DraftCell } from "./draft.ts";
import { INTERLEAVED, type Phrase, type TextRow } from "./phrases.ts";
import { coverage, type Level, levelsBetween, ruleBetween } from "./rules.ts";
import type { Sheet } from "./sheet.ts";
import { isDatum } from "./tokens.ts";

const MAX_HEADER_LINES = 10;

export function hasStub(row: TextRow): boolean {
  return row.phrases[0].first === 0;
}

/** Whether the line is a label followed mostly by figures. */
export function isRecord(row: TextRow): boolean {
  const data = count(row.phrases, (phrase, i) => i > 0 && isDatum(phrase.text));
  return hasStub(row) && data > 0 && 2 * data >= row.phrases.length - 1;
}

/** How many lines, from the top, head the columns. */
export function headerLength(rows: readonly TextRow[], levels: readonly Level[]): number {
  const [left, , right] = boxAround(rows);
  const isRuledAbove = (i: number): boolean =>
    levelsBetween(levels, rows[i - 1].y, rows[i].y).some((level) => coverage(level, left, right) > 0.85);
  const firstRule = rows.findIndex((_, i) => i > 0 && isRuledAbove(i));
  // Headings may be figures too, if the first rule is right under them.
  const isLastHeading = (i: number): boolean => i + 1 === firstRule && firstRule <= rows.length / 2;
  const isFigures = (row: TextRow): boolean =>
    row.phrases.length > 1 && row.phrases.every((phrase) => isDatum(phrase.text));
  const labelled = rows.findIndex(hasStub);
  const firstRecord = rows.findIndex(
    (row, i) => (isRecord(row) || (i > labelled && isFigures(row))) && !isLastHeading(i),
  );
  const limit = Math.min(firstRecord < 0 ? rows.length - 1 : firstRecord, MAX_HEADER_LINES);
  const hasFigures = firstRecord >= 0 && firstRecord <= MAX_HEADER_LINES;
  for (let i = 1; i <= limit; i++) {
    if (!isRuledAbove(i)) continue;
    const hasSubheadings = i < limit && !hasStub(rows[i]) && rows[i].phrases.length > 1;
    if (!hasSubheadings && (hasFigures || i <= rows.length / 2)) return i;
  }
  return unruledHeaderLength(rows, limit, hasFigures);
}

function isBold({ phrases }: TextRow): boolean {
  return phrases.every((phrase) => phrase.font.bold);
}

/** Without a rule, the header goes down to the first label, and on while its lines wrap. */
function unruledHeaderLength(rows: readonly TextRow[], limit: number, hasFigures: boolean): number {
  const labelled = rows.findIndex(hasStub);
  if (labelled >= limit) return hasFigures || labelled === limit ? limit : 0;
  const isInBody = labelled > 0 && isBold(rows[0]) && !isBold(rows[labelled]);
  const isSubheading =
    labelled > 0 &&
    rows[labelled].phrases.length === 1 &&
    rows[labelled].y - rows[labelled - 1].y > INTERLEAVED * rows[labelled].em;
  if (isInBody || isSubheading) return labelled;
  const goesOn = (row: TextRow): boolean => {
    if (hasFigures && !hasStub(row)) return true;
    if (row.phrases.length === 1) return false;
    const wraps = row.phrases.some(({ text }) => /^[(\p{Ll}]/u.test(text));
    return (hasFigures && wraps) || (isBold(row) && isBold(rows[0]));
  };
  let length = labelled + 1;
  while (length < limit && goesOn(rows[length])) length++;
  // One line alone may be no header at all, and wrap like any other row.
  return length === 1 && !hasFigures ? 0 : length;
}

/** Spreads a heading over the columns that the rule under it marks, or that it is centred on. */
function spread(row: TextRow, index: number, below: TextRow, { extents }: Columns, sheet: Sheet): void {
  const phrase = row.phrases[index];
  const low = index === 0 ? Math.min(1, phrase.first) : row.phrases[index - 1].last + 1;
  const high = (row.phrases[index + 1]?.first ?? extents.length) - 1;
  const middle = centreX(phrase.bbox);
  const rule = ruleBetween(sheet.borders().horizontal, row.y, below.y, middle);
  if (rule) {
    const first = firstWhere(extents.length, (at) => centreX(extents[at]) > rule.from);
    const end = firstWhere(extents.length, (at) => centreX(extents[at]) > rule.to) - 1;
    if (first >= low && end <= high && first <= phrase.first && end >= phrase.last) {
      phrase.first = first;
      phrase.last = end;
      return;
    }
  }
  if (phrase.first === 0) return;
  if (!rule && phrase.first === phrase.last && below.phrases.some((other) => isStacked(phrase, other))) return;
  const tolerance = Math.max(phrase.font.size, 0.15 * boxWidth(extents[phrase.first]));
  for (let first = phrase.first, end = phrase.last; first >= low && end <= high; ) {
    const offset = (extents[first][0] + extents[end][2]) / 2 - middle;
    if (Math.abs(offset) < tolerance && hasRoom(row, index, extents[end][2])) {
      phrase.first = first;
      phrase.last = end;
    }
    if (offset > 0) first--;
    else end++;
  }
}

/** Whether a heading that reaches to `right` leaves its neighbour the mirror image of its own margin. */
function hasRoom({ phrases }: TextRow, index: number, right: number): boolean {
  const next = phrases[index + 1];
  return (
    next === undefined ||
    right - centreX(phrases[index].bbox) < 0.7 * (centreX(next.bbox) - centreX(phrases[index].bbox))
  );
}

/** Whether two phrases are set one under the other as lines of one cell are. */
function isStacked({ bbox: a, font }: Phrase, { bbox: b }: Phrase): boolean {
  return ALIGNMENTS.some((mark) => Math.abs(mark(a) - mark(b)) < 0.3 * font.size);
}

function isLowest(cell: DraftCell, lowest: readonly (DraftCell | undefined)[]): boolean {
  for (let column = cell.first; column <= cell.last; column++) if (lowest[column] !== cell) return false;
  return true;
}

/** Whether the row's phrase at `index` is the next line of the heading above it. */
function wrapsHeading(above: DraftCell, row: TextRow, index: number, sheet: Sheet): boolean {
  const { phrases, y, em } = row;
  const phrase = phrases[index];
  const sharesIt = (other: Phrase | undefined): boolean =>
    other !== undefined && other.first <= above.last && other.last >= above.first;
  if (sharesIt(phrases[index - 1]) || sharesIt(phrases[index + 1])) return false;
  if (ruleBetween(sheet.borders().horizontal, last(above.words).source.y, y, centreX(phrase.bbox))) return false;
  const isCentred = Math.abs(centreX(boxAround(above.words)) - centreX(phrase.bbox)) < em;
  return isCentred || (above.first === phrase.first && above.last === phrase.last);
}

/** The header's cells, with a row for each line of text: lines over the same columns are joined. */
export function headerCells(rows: readonly TextRow[], columns: Columns, sheet: Sheet): DraftCell[] {
  const cells: DraftCell[] = [];
  /** For each column, its lowest cell so far. */
  const lowest: (DraftCell | undefined)[] = [];
  rows.forEach((row, i) => {
    row.phrases.forEach((phrase, index) => {
      const above = lowest[phrase.first];
      const isUnder = above !== undefined && phrase.last <= above.last && isLowest(above, lowest);
      if (i + 1 < rows.length) spread(row, index, rows[i + 1], columns, sheet);
      if (isUnder && wrapsHeading(above, row, index, sheet)) {
        for (const word of phrase.words) above.words.push(word);
        above.bottom = i;
        phrase.first = above.first;
        phrase.last = above.last;
        return;
      }
      const cell = { top: 0, bottom: i, first: phrase.first, last: phrase.last, words: [...phrase.words] };
      for (let column = cell.first; column <= cell.last; column++) {
        cell.top = Math.max(cell.top, (lowest[column]?.bottom ?? -1) + 1);
        lowest[column] = cell;
      }
      cells.push(cell);
    });
  });
  for (const cell of cells) if (isLowest(cell, lowest)) cell.bottom = rows.length - 1;
  return cells;
}
