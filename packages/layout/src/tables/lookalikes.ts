import { boxWidth, lineText } from "@pagewise/core";
import { count, last, map, measure, median, share } from "../arrays.ts";
import { boxOf, type DraftCell, textOf } from "./draft.ts";
import { isHeaded, lineLength, type Shape } from "./shape.ts";
import { linesIn, type Sheet } from "./sheet.ts";
import { isBullet, isMarker, isValue } from "./tokens.ts";

/** Lines with this many em of words are prose. */
const PROSE_LINE = 10;
/** How far around typed columns, in em, to look for signs of what they are. */
const CONTEXT = 20;
const EQUATION_NUMBER = /^\((?:\d+\.)?(\d+)[a-z]?\)$/;

export function isList({ columns, figures }: Shape): boolean {
  const isMarkers = (column: DraftCell[]): boolean => share(column, (cell) => isMarker(textOf(cell))) > 0.6;
  const isBulleted = (column: DraftCell[]): boolean => share(column, (cell) => isBullet(cell.words[0].text)) > 0.5;
  if (columns.every(isBulleted) || (isBulleted(columns[0]) && figures.length === 0)) return true;
  if (columns.length === 2 && columns[0].every((cell) => /^[^\p{L}\d]$/u.test(textOf(cell)))) return true;
  const texts = columns.filter((column) => !isMarkers(column));
  const isMarked = isMarkers(columns[0]) && !isMarkers(last(columns)) && texts.length <= columns.length / 2;
  return isMarked && texts.every((column) => !figures.includes(column));
}

/** Titles with page numbers that never fall; or an index, whose entries end with theirs. */
export function isContents({ rows, columns, figures, draft, words }: Shape, isRuled: boolean): boolean {
  const ends = map(rows, (row) => textOf(last(row)));
  const pages = map(
    ends.filter((text) => /^\d{1,4}$/.test(text)),
    Number,
  );
  const rise = pages.length >= 0.7 * rows.length && share(pages, (page, i) => i === 0 || page >= pages[i - 1]) > 0.85;
  const hasOneFigure = share(rows, (row) => /\p{L}/u.test(textOf(row[row.length - 2]))) > 0.7;
  if (count(words, (word) => word.filler) >= rows.length / 2) {
    const arePages = share(ends, (text) => /^[\divx]{1,4}(?:[-–,] ?\d{1,4})*$/.test(text)) > 0.7;
    const areLed = hasOneFigure || share(rows, (row) => row[row.length - 2].words.some((word) => word.filler)) > 0.5;
    if (areLed && arePages && (rise || !isRuled)) return true;
  }
  if (isRuled) return rise && hasOneFigure && draft.cells.slice(0, 3).some((cell) => /^page$/i.test(textOf(cell)));
  const isTitled = !isValue(ends[0]) && !/^(?:pages?|p\.|seite|[ivx]+)$/i.test(ends[0]);
  if (rise && hasOneFigure && !isTitled && columns.length <= 4) return true;
  const endsWithPage = (cell: DraftCell): boolean =>
    /[\p{L}).],? ?\d{1,4}$/u.test(textOf(cell)) && cell.words.length > 1;
  return figures.length === 0 && share(draft.cells, endsWithPage) > 0.4;
}

/** Bitmap fonts do not say that they are monospaced, but all their letters are equally wide. */
export function isTyped({ words }: Shape): boolean {
  // East Asian fonts are of fixed pitch without being code.
  if (share(words, (word) => /\p{Lo}/u.test(word.text)) > 0.1) return false;
  if (share(words, (word) => word.source.font.monospace) >= 0.7) return true;
  const pitches = map(
    words.filter(({ text }) => /^[!-~]*[a-z][!-~]*$/.test(text.slice(0, 40))),
    ({ bbox, text }) => boxWidth(bbox) / text.length,
  );
  const digits = words.find(({ text }) => /^[\d.]+$/.test(text));
  const usual = digits ? boxWidth(digits.bbox) / digits.text.length : median(pitches);
  return (
    pitches.length > 2 &&
    share(pitches, (pitch) => Math.abs(pitch - usual) < 0.01 * usual) > 0.9 &&
    new Set(map(words, (word) => word.text)).size > 8
  );
}

/** Typed columns are code or its output, unless they are figures under a caption, a typed rule or typed prose. */
export function isCode(shape: Shape, sheet: Sheet): boolean {
  if (!isTyped(shape)) return false;
  const { draft, words, figures } = shape;
  if (figures.length === 0 || share(words, (word) => /[=;{}[\]⇒#]/.test(word.text)) > 0.05) return true;
  if (words.some((word) => word.filler)) return false;
  const [left, top, right, bottom] = boxOf(draft);
  const reach = CONTEXT * sheet.em;
  const around = linesIn(sheet, [left - reach, top - reach, right + reach, bottom + reach]);
  const texts = map(around, ({ line }) => lineText(line));
  if (texts.some((text) => /^table \w/i.test(text))) return false;
  const isTypescript =
    share(around, (line) => line.font.monospace) > 0.95 && texts.some((text) => /(?:\p{L}{2,} ){5}/u.test(text));
  return !isTypescript || texts.some((text) => /^\w?[>$#] |<-|[{};]$/.test(text));
}

export function isFormula({ draft, rows }: Shape): boolean {
  const hasOperator = (cell: DraftCell): boolean =>
    /[=∑∏∫√∂∈→⇒≡⊂∀∃⎛-⎭\uF8E5-\uF8FE]|.[\uF000-\uF8FF\uFFFD]|[\uF000-\uF8FF\uFFFD]./.test(textOf(cell));
  const numbers = measure(rows, (row) => Number(EQUATION_NUMBER.exec(textOf(last(row)))?.[1])).filter(Number.isFinite);
  if (numbers.length > 2 && numbers.every((number, i) => number === numbers[0] + i)) return true;
  const isNumbered = numbers.length > 0;
  return (
    share(draft.cells, hasOperator) > (isNumbered ? 0.1 : 0.2) ||
    share(rows, (row) => row.some((cell) => /^=|=$/.test(textOf(cell)))) > 0.3
  );
}

/** Whether every column that has words is prose, as on a page set in columns. */
export function isProse({ columns, figures }: Shape): boolean {
  if (figures.length > 0) return false;
  const wordy = columns.filter((column) => share(column, (cell) => isMarker(textOf(cell))) < 0.6);
  return wordy.length > 0 && wordy.every((column) => lineLength(column) > PROSE_LINE);
}

/** Labels with colons, and terms that hang beside paragraphs under no bold heading, read better as text. */
export function isGlossary(shape: Shape): boolean {
  const { columns } = shape;
  if (share(columns[0], (cell) => textOf(cell).endsWith(":")) > 0.6) return true;
  const wraps = ({ words }: DraftCell): boolean => last(words).source.y - words[0].source.y > words[0].source.font.size;
  return (
    columns.length === 2 &&
    !isHeaded(shape) &&
    (lineLength(columns[1]) > 2 * PROSE_LINE || share(columns[1], wraps) > 0.3)
  );
}
