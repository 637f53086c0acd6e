import { type Box, boxWidth, centreX, firstWhere } from "@pagewise/core";
import { count, gather, last } from "../arrays.ts";
import { phrasesUnder } from "./columns.ts";
import { type Phrase, SAME_LINE, type TextRow, textRows } from "./phrases.ts";
import { coverage, levelsBetween, ruleBetween } from "./rules.ts";
import { isFree, PROSE_WIDTH, type Sheet, type SheetLine, wordsOf } from "./sheet.ts";
import { isCaption, isDatum, isMarker, isValue, startsLower } from "./tokens.ts";

/** How many lines without columns, such as subheadings and wrapped cells, may lie between two with. */
const MAX_LOOSE_LINES = 8;
/** Text this much larger than the table's is a heading. */
const LARGER = 1.25;
/** As `MAX_LOOSE_LINES`, beyond the rules that seem to close a table. */
const MAX_SUBHEADINGS = 2;
/** The first line beyond those rules is at most this many em from the last within. */
const MAX_FIRST_STEP = 2.6;
/** How far, in em, a table's text may stick out at the sides. */
export const OVERHANG = 2;

/** The next line of print below (`step` 1) or above (-1) a height, between the sides of `lane`. */
function nextTextRow(sheet: Sheet, lane: Box, y: number, step: 1 | -1): TextRow | undefined {
  const { lines } = sheet;
  const reach = (sheet.options.rowGap + 2) * sheet.em;
  const found: SheetLine[] = [];
  let from = y;
  const start =
    step > 0
      ? firstWhere(lines.length, (at) => lines[at].y > y)
      : firstWhere(lines.length, (at) => lines[at].y >= y) - 1;
  for (let i = start; i >= 0 && i < lines.length && Math.abs(lines[i].y - from) < reach; i += step) {
    const line = lines[i];
    if (line.sideways || line.bbox[2] <= lane[0] || line.bbox[0] >= lane[2]) continue;
    if (found.length > 0 && Math.abs(line.y - found[0].y) >= SAME_LINE * Math.max(line.font.size, found[0].font.size))
      break;
    if (line.taken) return undefined;
    if (wordsOf(line, sheet).every((word) => word.filler)) from = line.y;
    else found.push(line);
  }
  if (step < 0) found.reverse();
  return textRows(
    gather(found, (line) => wordsOf(line, sheet)),
    sheet,
  )[0];
}

/** The last of the lines with the most phrases, which shows the columns best. */
export function fullest(rows: readonly TextRow[]): TextRow {
  return rows.reduce((a, b) => (b.phrases.length >= a.phrases.length ? b : a));
}

export function isRunning(phrase: Phrase): boolean {
  return phrase.words[0].source.paragraph !== undefined;
}

/** Whether the line is a heading, a caption, a note or prose that runs across the columns of `model`. */
export function interrupts(row: TextRow, model: TextRow): boolean {
  const [first] = row.phrases;
  if (row.em > LARGER * model.em && row.phrases.length < 3) return true;
  if (isCaption(first.text) && (row.phrases.length < 3 || first.words.length > 3)) return true;
  if (first.bbox[0] > model.phrases[0].bbox[2] && !isRunning(first)) return false;
  const covered = phrasesUnder(first, model).length;
  if (covered < 2) return false;
  const isLong = first.words.length > 6 || boxWidth(first.bbox) > 2 * PROSE_WIDTH * row.em;
  return (
    isRunning(first) ||
    (isLong &&
      boxWidth(first.bbox) > 0.6 * boxWidth(model.bbox) &&
      count(row.phrases, (phrase) => isValue(phrase.text)) < 2)
  );
}

/** Whether the line may be a footnote, a key or a numbered heading: a short word, then text. */
export function isNote({ phrases }: TextRow): boolean {
  const [{ text }] = phrases;
  return (
    phrases.length === 2 &&
    (isMarker(text) || text.endsWith(":") || !/[\p{L}\d]/u.test(text)) &&
    !isValue(phrases[1].text)
  );
}

/** Whether the line repeats the columns of `model`. Figures set right may miss a heading that is set left. */
function linesUp({ phrases }: TextRow, model: TextRow): boolean {
  const matched = count(phrases, (phrase) => {
    const over = phrasesUnder(phrase, model).length;
    return over === 1 || (over === 0 && isValue(phrase.text));
  });
  return matched >= Math.max(2, 0.6 * model.phrases.length, 0.7 * phrases.length);
}

/** Whether the line, after a blank one, opens the header of another table. */
function opensHeader(row: TextRow, previous: TextRow, model: TextRow): boolean {
  const isFigures = ({ phrases }: TextRow): boolean =>
    2 * count(phrases, (phrase) => isDatum(phrase.text)) >= phrases.length;
  return (
    row.y - previous.y > 1.9 * row.em &&
    row.bbox[0] > model.phrases[0].bbox[2] &&
    isFigures(previous) &&
    !isFigures(row)
  );
}

function hasRuleBetween(sheet: Sheet, a: number, b: number, box: Box): boolean {
  const levels = levelsBetween(sheet.borders().horizontal, Math.min(a, b), Math.max(a, b));
  return levels.some((level) => coverage(level, box[0], box[2]) > 0.85);
}

/** Whether a line after the last full one is the rest of a wrapped cell. */
function isWrappedTail(row: TextRow, previous: TextRow, model: TextRow, sheet: Sheet): boolean {
  const [phrase] = row.phrases;
  if (row.y - previous.y > sheet.options.wrapPitch * row.em || Math.abs(row.em - previous.em) > 0.05 * row.em)
    return false;
  if (row.phrases.length > 1 || phrasesUnder(phrase, model).length !== 1) return false;
  if (ruleBetween(sheet.borders().horizontal, previous.y, row.y, centreX(phrase.bbox))) return false;
  return startsLower(phrase.text) || phrase.bbox[0] > model.phrases[0].bbox[2];
}

/** Whether a line above the first full one heads some of the columns. */
function isSpanningHead(row: TextRow, below: TextRow, model: TextRow, sheet: Sheet): boolean {
  const [phrase] = row.phrases;
  const stub = model.phrases[0].bbox;
  if (below.y - row.y > 2 * row.em || isRunning(phrase) || phrase.bbox[0] <= stub[2]) return false;
  const isCentredTitle = Math.abs(centreX(row.bbox) - centreX(model.bbox)) < row.em && phrase.words.length > 3;
  const above = nextTextRow(sheet, model.bbox, row.y - SAME_LINE * row.em, -1);
  const endsCaption =
    above &&
    row.y - above.y < 1.5 * row.em &&
    above.em === row.em &&
    isCaption(above.phrases[0].text) &&
    startsLower(phrase.text);
  return !isCentredTitle && !endsCaption && !hasRuleBetween(sheet, row.y, below.y, model.bbox);
}

/** The next line in one direction, unless it is too far off or plainly no part of the table. */
function nextCandidate(sheet: Sheet, lane: Box, previous: TextRow, model: TextRow, step: 1 | -1): TextRow | undefined {
  const row = nextTextRow(sheet, lane, previous.y + step * SAME_LINE * previous.em, step);
  if (!row || Math.abs(row.y - previous.y) > (sheet.options.rowGap + 1) * Math.max(row.em, previous.em))
    return undefined;
  const overflow = Math.max(lane[0] - row.bbox[0], row.bbox[2] - lane[2]);
  const ends =
    overflow > OVERHANG * row.em || interrupts(row, model) || (step > 0 && opensHeader(row, previous, model));
  return ends ? undefined : row;
}

/** The lines below `start` that have columns, with the subheadings and wrapped cells among them. */
export function followColumns(sheet: Sheet, lane: Box, start: TextRow): TextRow[] {
  const rows = [start];
  let model = start;
  let kept = 1;
  while (rows.length - kept <= MAX_LOOSE_LINES) {
    const previous = last(rows);
    const row = nextCandidate(sheet, lane, previous, model, 1);
    if (!row || (rows.length === 1 && start.em > LARGER * row.em)) break;
    const isParted = row.phrases.length > 1;
    const belongs = isParted || (kept === rows.length && isWrappedTail(row, previous, model, sheet));
    rows.push(row);
    if (belongs) kept = rows.length;
    if (isParted && (row.phrases.length >= model.phrases.length || row.bbox[0] < model.bbox[0] - row.em)) model = row;
  }
  return rows.slice(0, kept);
}

/** The lines past one end of a table's known rows that repeat its columns, head them or finish its cells. */
export function extendRows(sheet: Sheet, lane: Box, known: readonly TextRow[], step: 1 | -1): TextRow[] {
  let model = fullest(known);
  let previous = step > 0 ? last(known) : known[0];
  const completes = step > 0 ? isWrappedTail : isSpanningHead;
  const rows: TextRow[] = [];
  let kept = 0;
  while (rows.length - kept <= MAX_SUBHEADINGS) {
    const row = nextCandidate(sheet, lane, previous, model, step);
    if (!row || (rows.length === 0 && Math.abs(row.y - previous.y) > MAX_FIRST_STEP * row.em)) break;
    const isNext = kept === rows.length;
    // Above a subheading there can only be the header, and then one without a label.
    const isInReach = step > 0 || isNext || row.bbox[0] > model.phrases[0].bbox[2];
    const repeats = isInReach && linesUp(row, model) && !isNote(row);
    rows.push(row);
    if (repeats || (isNext && completes(row, previous, model, sheet))) kept = rows.length;
    if (repeats && row.phrases.length >= model.phrases.length) model = row;
    previous = row;
  }
  return rows.slice(0, kept);
}

/** Adds the header above a ruled part of a table, and the rows below it, that have no rules of their own. */
export function growTable(sheet: Sheet, box: Box, rows: readonly TextRow[]): Box {
  if (rows.length === 0) return box;
  const above = extendRows(sheet, box, rows, -1).findLast((row) => row.y < box[1]);
  const below = extendRows(sheet, box, rows, 1).findLast((row) => row.y > box[3]);
  if (!above && !below) return box;
  const grown: Box = [
    box[0],
    Math.min(box[1], above?.bbox[1] ?? box[1]),
    box[2],
    Math.max(box[3], below?.bbox[3] ?? box[3]),
  ];
  return isFree(sheet, grown) ? grown : box;
}
