import { Hint, type LineIndex } from "./line-index.ts";
import { LineList } from "./line-list.ts";
import { type SourceText, stringSource } from "./source-text.ts";

const TAB = 9;
const LINE_FEED = 10;
const FORM_FEED = 12;
const CARRIAGE_RETURN = 13;
const TAB_WIDTH = 8;

/** The pattern of what may follow `<PAGE>`: the filer's own count of sheets, which is not printed. */
export const SHEET_COUNT: string = String.raw`[ \t]*\d{1,5}(?=[ \t]*(?:[\r\n]|$))`;

const EDGAR_TAGS = new RegExp(`<(?:PAGE>(?:${SHEET_COUNT})?|/?(?:TABLE|CAPTION|FN|PAGE|[SCR])>)`, "gi");
const EDGAR_SIGNS = /<PAGE>|<S>[ \t]+<C>/;
const LOWER_CASE_PAGE_LINE = /^<page>[ \t\d]*$/im;
const UNPRINTABLE = /[^\t -~\xa1-\u2027\u202a-\ufefe\uff00-\uffff]/g;

/**
 * Indexes plain text, whose pages may be parted by form feeds or `<PAGE>` tags. Offsets are positions
 * in the string, or in the lines joined by newlines.
 */
export function indexText(text: string | readonly string[]): LineIndex {
  const whole = typeof text === "string" ? text : text.map((line) => line.replace(/\r?\n$/, "")).join("\n");
  return indexSourceText(stringSource(whole), 0, whole.length);
}

/**
 * Indexes the plain text between two positions of a source. EDGAR's layout tags are not text if the
 * source is known to be a filing, or looks like one.
 */
export function indexSourceText(source: SourceText, from: number, to: number, isFiling = false): LineIndex {
  const original = source.text.slice(from, to);
  const hasTags = isFiling || EDGAR_SIGNS.test(original) || LOWER_CASE_PAGE_LINE.test(original);
  const tableEdges: number[] = [];
  const text = hasTags ? blankTags(original, tableEdges) : original;
  const lines = scanLines({ text, original, from, hasTags, tableEdges });
  const start = lines.start.values;
  const end = lines.end.values;
  return lines.toIndex(source, from, to, {
    text: (line) => text.slice(start[line] - from, end[line] - from).replace(UNPRINTABLE, " "),
    positionAt: (line, column) => start[line] + column,
    style: (line) => ({ size: 0, headingLevel: 0, indent: indentBefore(text, start[line] - from) }),
    linkTarget: () => -1,
  });
}

/** Whether a character leaves no ink: a space of any kind, a control character or a byte order mark. */
export function isBlankCode(code: number): boolean {
  if (code <= 0xa0) return code <= 0x20 || code >= 0x7f;
  if (code < 0x2000) return code === 0xad || code === 0x1680;
  if (code <= 0x200f || code === 0x2028 || code === 0x2029 || code === 0x202f) return true;
  return code === 0x205f || code === 0x2060 || code === 0x3000 || code === 0xfeff;
}

/** Overwrites tags with spaces, and `<PAGE>` with a form feed, so that every position stays as it is. */
function blankTags(text: string, tableEdges: number[]): string {
  return text.replace(EDGAR_TAGS, (tag: string, position: number) => {
    const name = tag.toUpperCase();
    if (name === (tableEdges.length % 2 === 0 ? "<TABLE>" : "</TABLE>")) tableEdges.push(position);
    return (name.startsWith("<PAGE") ? "\f" : "").padEnd(tag.length);
  });
}

interface PlainText {
  /** With its tags blanked. */
  text: string;
  original: string;
  /** Where it begins in the source. */
  from: number;
  hasTags: boolean;
  /** Where tables begin and end, in turn. */
  tableEdges: readonly number[];
}

function scanLines({ text, original, from, hasTags, tableEdges }: PlainText): LineList {
  const lines = new LineList();
  const lineEnds = /[\n\r\f]/g;
  let blockStart = 0;
  let edgesPassed = 0;
  for (let lineStart = 0; lineStart < text.length; ) {
    lineEnds.lastIndex = lineStart;
    const lineEnd = lineEnds.test(text) ? lineEnds.lastIndex - 1 : text.length;
    // EDGAR's signed envelope puts "- " before each line that starts with a dash.
    let start = hasTags && text.startsWith("- -", lineStart) ? lineStart + 2 : lineStart;
    let end = lineEnd;
    while (start < end && isBlankCode(text.charCodeAt(start))) start++;
    while (start < end && isBlankCode(text.charCodeAt(end - 1))) end--;
    while (edgesPassed < tableEdges.length && tableEdges[edgesPassed] < start) {
      edgesPassed++;
      blockStart = Hint.blockStart;
    }
    const table = edgesPassed % 2 === 1 ? Hint.table : 0;
    if (start < end) {
      lines.add(from + start, from + end, end - start, blockStart | table);
      blockStart = 0;
    } else if (!table || !original.slice(lineStart, lineEnd).includes("<")) blockStart = Hint.blockStart;
    const ending = text.charCodeAt(lineEnd);
    if (ending === FORM_FEED) lines.addBreak(from + lineEnd, Hint.pageBreak);
    lineStart = lineEnd + (ending === CARRIAGE_RETURN && text.charCodeAt(lineEnd + 1) === LINE_FEED ? 2 : 1);
  }
  return lines;
}

/** The column that follows a blank character at `column` of preformatted text. */
export function columnAfter(column: number, code: number): number {
  if (code === TAB) return column + TAB_WIDTH - (column % TAB_WIDTH);
  return code === 0xfeff ? column : column + 1;
}

export function isLineEndCode(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN || code === FORM_FEED;
}

function indentBefore(text: string, position: number): number {
  let lineStart = position;
  while (lineStart > 0 && !isLineEndCode(text.charCodeAt(lineStart - 1))) lineStart--;
  if (!isBlankCode(text.charCodeAt(lineStart))) return 0;
  let column = 0;
  for (let i = lineStart; i < position; i++) column = columnAfter(column, text.charCodeAt(i));
  return column;
}
