import { boxAround, boxWidth, centreX } from "@pagewise/core";
import { count, gather, map, median, runsOf, share } from "../arrays.ts";
import type { Columns } from "./columns.ts";
import { hasStub, isRecord } from "./header.ts";
import { INTERLEAVED, isLed, type Phrase, type TextRow } from "./phrases.ts";
import { coverage, levelsBetween, ruleBetween } from "./rules.ts";
import type { Sheet } from "./sheet.ts";
import { endsOpen, isBullet, isValue, startsLower } from "./tokens.ts";

/** What the body of a table shows as a whole. */
interface Habits {
  columns: Columns;
  /** The usual distance from the line above to a line that surely starts a row; 0 if unknown. */
  rowPitch: number;
  /** Whether labels start with capitals, so that a small letter marks a wrapped one. */
  capitalised: boolean;
  wrapPitch: number;
}

/** Lines of one cell are at most this share of the distance between rows apart, where the two differ. */
const TIGHTER = 0.88;
/** The least indent that counts, in em. */
const INDENT = 0.2;

/** Whether the first word of `next` had no room at the end of `phrase`. */
function isFull(phrase: Phrase, next: Phrase, { extents }: Columns): boolean {
  const room = extents[phrase.last][2] - extents[phrase.first][0] - boxWidth(phrase.bbox);
  return boxWidth(next.words[0].bbox) + 0.3 * next.font.size > room;
}

function goesOnFrom(above: Phrase, phrase: Phrase, habits: Habits): boolean {
  if (endsOpen(above.text)) return true;
  return habits.capitalised ? startsLower(phrase.text) || /^\(\D[^)]/.test(phrase.text) : false;
}

/** A phrase and the one above it in its column. */
interface Pair {
  above: Phrase;
  phrase: Phrase;
}

/** Whether a line without a label is the rest of some wrapped cells. */
function wrapsCells(line: TextRow, pairs: readonly Pair[], habits: Habits): boolean {
  const wraps = ({ above, phrase }: Pair): boolean =>
    goesOnFrom(above, phrase, habits) ||
    isBullet(phrase.words[0].text) ||
    ((line.phrases.length === 1 || above.words.length > 2) && isFull(above, phrase, habits.columns));
  return pairs.some(wraps);
}

/** Whether a line's label is the rest of the label above, which the first pair holds. */
function wrapsLabel(line: TextRow, [{ above, phrase: label }, ...others]: readonly Pair[], habits: Habits): boolean {
  if (
    isLed(label) &&
    !isLed(above) &&
    /[^:—]$/.test(above.text) &&
    isFull(above, label, habits.columns) &&
    above.words.length > 2
  )
    return true;
  if (above.text.endsWith(":") || above.font.bold !== label.font.bold) return false;
  if (goesOnFrom(above, label, habits)) return !others.some(({ phrase }) => isValue(phrase.text));
  if (line.phrases.length === 1) {
    const hangs = label.bbox[0] - above.bbox[0] > INDENT * line.em;
    return hangs && above.words.length > 1 && isFull(above, label, habits.columns);
  }
  const goesOnMidSentence = (pair: Pair): boolean =>
    !startsLower(pair.above.text) && startsLower(pair.phrase.text) && isFull(pair.above, pair.phrase, habits.columns);
  return others.length === line.phrases.length - 1 && others.every(goesOnMidSentence);
}

/** Whether a line belongs to the row whose lowest phrases, by column, are `open`. */
function continues(line: TextRow, previous: TextRow, open: readonly (Phrase | undefined)[], habits: Habits): boolean {
  const pairs = gather(line.phrases, (phrase): Pair[] => {
    const above = open[phrase.first];
    return above ? [{ above, phrase }] : [];
  });
  const figures = count(
    pairs,
    ({ above, phrase }) => isValue(phrase.text) && isValue(above.text) && !endsOpen(above.text),
  );
  if (figures > 0 && (hasStub(line) || 2 * figures >= line.phrases.length)) return false;
  const pitch = line.y - previous.y;
  if (pitch < INTERLEAVED * line.em) return true;
  if (pitch > habits.wrapPitch * line.em) return false;

  const [label] = open;
  if (label && isLed(label) && hasStub(line)) return false;
  const hasOnlyLabel = open.length === 1;
  if (pitch < TIGHTER * habits.rowPitch && pairs.every(({ above, phrase }) => above.font.bold === phrase.font.bold)) {
    const stepsOut =
      label !== undefined && line.phrases.length === 1 && label.bbox[0] - line.bbox[0] > INDENT * line.em;
    const isRow =
      isRecord(line) ||
      (hasStub(line) && line.phrases.length > 2 && !line.phrases.some(({ text }) => startsLower(text)));
    if (!stepsOut && (hasOnlyLabel || !isRow)) return true;
  }
  if (hasStub(line)) return label !== undefined && wrapsLabel(line, pairs, habits);
  return pairs.length > 0 ? wrapsCells(line, pairs, habits) : !hasOnlyLabel || line.phrases.length > 1;
}

function habitsOf(lines: readonly TextRow[], columns: Columns, sheet: Sheet): Habits {
  const labelled = lines.filter((line) => hasStub(line) && line.phrases.length > 1);
  const opensRow = (line: TextRow): boolean =>
    hasStub(line) &&
    line.phrases.length > 1 &&
    (isRecord(line) || !line.phrases.some((phrase) => startsLower(phrase.text)));
  const pitches: number[] = [];
  for (let i = 1; i < lines.length; i++) if (opensRow(lines[i])) pitches.push(lines[i].y - lines[i - 1].y);
  return {
    columns,
    rowPitch: median(pitches),
    capitalised:
      share(labelled, (line) => startsLower(line.phrases[0].text)) < 0.5 ||
      (labelled.length > 0 && !startsLower(labelled[0].phrases[0].text) && !labelled.some(isRecord)),
    wrapPitch: sheet.options.wrapPitch,
  };
}

function splitBand(lines: readonly TextRow[], habits: Habits): TextRow[][] {
  let open: Phrase[] = [];
  return runsOf(lines, (line, previous) => {
    for (const phrase of previous.phrases) open[phrase.first] = phrase;
    if (continues(line, previous, open, habits)) return true;
    open = [];
    return false;
  });
}

/** Whether the lines between two rules are plainly several rows. */
function holdsRecords(lines: readonly TextRow[]): boolean {
  return (
    count(
      lines,
      (line) => isRecord(line) && !startsLower(line.phrases[0].text) && !line.phrases[0].text.startsWith("("),
    ) > 1
  );
}

/** Sorts the lines of a table's body into rows. */
export function findRows(lines: readonly TextRow[], columns: Columns, sheet: Sheet): TextRow[][] {
  const levels = sheet.borders().horizontal;
  const [left, , right] = boxAround(lines);
  const bands = runsOf(lines, (line, { y }) => {
    const isRuled = levelsBetween(levels, y, line.y).some((level) => coverage(level, left, right) > 0.6);
    const isUnderRule = ({ bbox }: Phrase): boolean => {
      const rule = ruleBetween(levels, y, line.y, centreX(bbox));
      return rule !== undefined && rule.to - rule.from > 0.3 * (right - left) && line.phrases.length > 1;
    };
    return !isRuled && !line.phrases.some(isUnderRule);
  });
  const habits = habitsOf(lines, columns, sheet);
  const split = map(bands, (band) => splitBand(band, habits));
  const isRowRuled = bands.length >= 3 && share(split, (rows) => rows.length === 1) >= 0.5;
  const isOneRow = (band: TextRow[], rows: TextRow[][]): boolean =>
    isRowRuled &&
    !holdsRecords(band) &&
    count(rows, (row) => row.some(hasStub) && row.some((line) => line.phrases.length > 1)) < 3;
  return gather(bands, (band, i) => (isOneRow(band, split[i]) ? [band] : split[i]));
}
