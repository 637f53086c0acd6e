import { boxAround, boxWidth, centreX } from "@pagewise/core";
import type { Columns } from "./columns.ts";
import { hasStub, isRecord } from "./header.ts";
import { count, last, median, runsOf, share } from "./lists.ts";
import type { Phrase, TextRow } from "./phrases.ts";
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

/** Lines closer than this, in em, overlap: a cell is centred beside a wrapped one. */
const INTERLEAVED = 0.8;
/** Lines of one cell are at most this share of the distance between rows apart, where the two differ. */
const TIGHTER = 0.88;

/** Whether the first word of `next` had no room at the end of `phrase`. */
function isFull(phrase: Phrase, next: Phrase, { extents }: Columns): boolean {
  const room = extents[phrase.last][2] - extents[phrase.first][0] - boxWidth(phrase.bbox);
  return boxWidth(next.words[0].bbox) + 0.3 * next.font.size > room;
}

function goesOnFrom(above: Phrase, phrase: Phrase, habits: Habits): boolean {
  if (endsOpen(above.text)) return true;
  return habits.capitalised ? startsLower(phrase.text) || /^\(\D[^)]/.test(phrase.text) : false;
}

/** Whether a line belongs to the row whose lowest phrases, by column, are `open`. */
function continues(line: TextRow, previous: TextRow, open: readonly (Phrase | undefined)[], habits: Habits): boolean {
  const pitch = line.y - previous.y;
  const stacked = line.phrases.flatMap((phrase) => {
    const above = open[phrase.first];
    return above ? [{ above, phrase }] : [];
  });
  const figures = count(
    stacked,
    ({ above, phrase }) => isValue(above.text) && isValue(phrase.text) && !endsOpen(above.text),
  );
  if (figures > 0 && (hasStub(line) || 2 * figures >= line.phrases.length)) return false;
  if (pitch < INTERLEAVED * line.em) return true;
  if (pitch > habits.wrapPitch * line.em) return false;
  if (pitch < TIGHTER * habits.rowPitch && stacked.every(({ above, phrase }) => above.font.bold === phrase.font.bold)) {
    const stepsOut =
      open[0] !== undefined && line.bbox[0] < open[0].bbox[0] - 0.2 * line.em && line.phrases.length === 1;
    if (!stepsOut && (!isRecord(line) || open.length === 1)) return true;
  }
  if (!hasStub(line)) {
    if (stacked.length === 0) return open.length > 1 || line.phrases.length > 1;
    return stacked.some(
      ({ above, phrase }) =>
        goesOnFrom(above, phrase, habits) ||
        isBullet(phrase.words[0].text) ||
        ((line.phrases.length === 1 || above.words.length > 2) && isFull(above, phrase, habits.columns)),
    );
  }
  const [label] = line.phrases;
  const above = open[0];
  if (!above || above.text.endsWith(":") || above.font.bold !== label.font.bold) return false;
  if (goesOnFrom(above, label, habits))
    return stacked.every((pair) => !isValue(pair.phrase.text) || pair.phrase === label);
  const indent = (label.bbox[0] - above.bbox[0]) / line.em;
  const hangs = indent > 0.2 && above.words.length > 1 && isFull(above, label, habits.columns);
  if (line.phrases.length === 1) return hangs;
  return (
    stacked.length === line.phrases.length &&
    stacked
      .slice(1)
      .every(
        (pair) =>
          !startsLower(pair.above.text) &&
          startsLower(pair.phrase.text) &&
          isFull(pair.above, pair.phrase, habits.columns),
      )
  );
}

function habitsOf(lines: readonly TextRow[], columns: Columns, sheet: Sheet): Habits {
  const labelled = lines.filter((line) => hasStub(line) && line.phrases.length > 1);
  const opensRow = (line: TextRow): boolean =>
    hasStub(line) &&
    line.phrases.length > 1 &&
    (isRecord(line) || !line.phrases.some((phrase) => startsLower(phrase.text)));
  const pitches = lines.flatMap((line, i) => (i > 0 && opensRow(line) ? [line.y - lines[i - 1].y] : []));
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
  return runsOf(lines, (line, row) => {
    for (const phrase of last(row).phrases) open[phrase.first] = phrase;
    if (continues(line, last(row), open, habits)) return true;
    open = [];
    return false;
  });
}

/** Whether the lines between two rules are plainly several rows. */
export function holdsRecords(lines: readonly TextRow[]): boolean {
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
  const bands = runsOf(lines, (line, band) => {
    const { y } = last(band);
    const isRuled = levelsBetween(levels, y, line.y).some((level) => coverage(level, left, right) > 0.6);
    const isUnderRule = ({ bbox }: Phrase): boolean => {
      const rule = ruleBetween(levels, y, line.y, centreX(bbox));
      return rule !== undefined && rule.to - rule.from > 0.3 * (right - left) && line.phrases.length > 1;
    };
    return !isRuled && !line.phrases.some(isUnderRule);
  });
  const habits = habitsOf(lines, columns, sheet);
  const split = bands.map((band) => splitBand(band, habits));
  const isRowRuled = bands.length >= 3 && share(split, (rows) => rows.length === 1) >= 0.5;
  const isOneRow = (band: TextRow[], rows: TextRow[][]): boolean =>
    isRowRuled &&
    !holdsRecords(band) &&
    count(rows, (row) => row.some(hasStub) && row.some((line) => line.phrases.length > 1)) < 3;
  return bands.flatMap((band, i) => (isOneRow(band, split[i]) ? [band] : split[i]));
}
