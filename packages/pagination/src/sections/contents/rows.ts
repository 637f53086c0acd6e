import { Hint, type LineIndex } from "@pagewise/core";
import { type Look, lookOf } from "../look.ts";
import { linesBetween } from "../page-lines.ts";
import { keyOf, parseTitle, tidy } from "../titles.ts";
import type { Entry } from "./locate.ts";
import { splitPageReference } from "./page-reference.ts";

const CONTENTS_TITLE =
  /^(?:(?:table of )?contents?|index|.{0,30}\bcross[- ]reference (?:index|table|sheet)|sommaire|table des matières|inhalt(?:sverzeichnis)?|[íi]ndice|contenido|содержание|оглавление|目\s*[次录錄]|목\s*차)(?:\s+pages?(?:\(s\))?)?\W*$/i;
const CAPTION = /^(?:figure|fig\.|table|chart|図|表)\s*[A-Z]?[\d.-]*\d/i;
const LEADER = /\.\.\.\.|\. \. \.|……|···/;
/** A line that holds only what ends or starts a row, as a PDF's cells do. */
const PAGE_CELL = /^[\s.…·]*(?:[A-Z]{1,3}-)?(?:\d{1,4}|[ivxlc]{1,7})$|^[\s.…·]+$/;
const MAX_ROW_LENGTH = 400;
const MAX_TITLE_LENGTH = 60;
/** A table goes on across this many other lines: a page's footer and header, or a chapter's summary. */
const MAX_GAP = 14;
const MIN_ROWS = 3;
const MAX_WRAPPED_LINES = 3;
const MAX_BARE_ROWS = 500;

export interface Row extends Entry {
  line: number;
  lastLine: number;
  /** The end of a range of pages. */
  lastPage: string | undefined;
  /** The Part that the row is listed under, such as `Part II`, or empty. */
  part: string;
  look: Look;
}

export interface ContentsTable {
  rows: Row[];
  /** Whether it stands under a title such as "Contents". */
  isTitled: boolean;
}

/** Every run of lines that reads as a list of titles with pages or links. Some will be tables of figures. */
export function findContentsTables(index: LineIndex): ContentsTable[] {
  const hasLink = (line: number): boolean => (index.hints[line] & Hint.link) !== 0;
  const leaders = new Set(index.search(LEADER));
  const tables: ContentsTable[] = [];
  for (let line = 0; line < index.count; line++) {
    const isTitled = index.length[line] <= MAX_TITLE_LENGTH && !hasLink(line) && CONTENTS_TITLE.test(index.text(line));
    if (!isTitled && !leaders.has(line) && !(hasLink(line) && (hasLink(line + 1) || hasLink(line + 2)))) continue;
    const floor = isTitled ? line : (tables.at(-1)?.rows.at(-1)?.lastLine ?? -1);
    let rows = readRows(index, isTitled ? line + 1 : line, floor);
    if (isTitled && rows.length < MIN_ROWS) rows = readBareRows(index, line + 1);
    if (rows.length < MIN_ROWS) continue;
    tables.push({ rows, isTitled });
    line = rows[rows.length - 1].lastLine;
  }
  return tables;
}

function readRows(index: LineIndex, from: number, floor: number): Row[] {
  const rows: Row[] = [];
  let taken = floor;
  let part = "";
  for (let line = from; line < index.count && line - Math.max(taken, from) <= MAX_GAP; line++) {
    if (index.length[line] > MAX_ROW_LENGTH) continue;
    const { text, lastLine } = rowText(index, line);
    if (CONTENTS_TITLE.test(text)) continue;
    const reference = splitPageReference(text);
    const target = index.hints[line] & Hint.link ? index.linkTarget(line) : -1;
    const page = reference?.isSetApart || line - Math.max(taken, from) <= 2 || target >= 0 ? reference : undefined;
    const title = tidy(page?.title ?? text);
    part = /^part\s+[ivx]+\b/i.exec(title)?.[0] ?? part;
    if (!page && (target < 0 || !/\p{L}/u.test(title))) continue;
    const wrapped = wrappedTitles(index, line, taken, title);
    if (!wrapped.some((each) => CAPTION.test(each))) {
      // A number after a single space may be the title's own.
      const titles = page && !page.isSetApart ? [tidy(text), ...wrapped] : wrapped;
      const look = lookOf(index, line, parseTitle(title).name);
      rows.push({ line, lastLine, titles, page: page?.first, lastPage: page?.last, target, part, look });
    }
    taken = line = lastLine;
  }
  return rows;
}

/** The line's text with that of the cells after it which only hold leaders or a page. */
function rowText(index: LineIndex, line: number): { text: string; lastLine: number } {
  let text = index.text(line);
  let lastLine = line;
  while (lastLine < Math.min(index.count - 1, line + 2) && !splitPageReference(text)?.isSetApart) {
    const next = index.length[lastLine + 1] <= MAX_ROW_LENGTH ? index.text(lastLine + 1) : "";
    if (!PAGE_CELL.test(next) || !sharesRow(index, line, lastLine + 1)) break;
    text += `\t${next}`;
    lastLine++;
  }
  return { text, lastLine };
}

function sharesRow({ sheets, hints }: LineIndex, a: number, b: number): boolean {
  if (!sheets) return (hints[a] & hints[b] & (Hint.table | Hint.positioned)) !== 0;
  const [left, right] = [sheets.place(a).bbox, sheets.place(b).bbox];
  return right[1] < left[3] && left[1] < right[3] && right[0] > left[0];
}

/** The title with the lines before it that may be its beginning, longest first. */
function wrappedTitles(index: LineIndex, line: number, taken: number, title: string): string[] {
  const titles = [title];
  for (let at = line - 1; at > taken && at >= line - MAX_WRAPPED_LINES; at--) {
    if (parseTitle(titles[0]).numbering || index.length[at] > MAX_ROW_LENGTH) break;
    const text = tidy(index.text(at));
    if (!/\p{L}|^[\d.]+$/u.test(text) || /^pages?\b/i.test(text)) break;
    titles.unshift(`${text} ${titles[0]}`);
  }
  return titles;
}

/** Contents without pages or links, which end where their first title comes again as a heading. */
function readBareRows(index: LineIndex, from: number): Row[] {
  const rows: Row[] = [];
  const keyFor = (text: string): string => keyOf(text).slice(0, MAX_TITLE_LENGTH);
  for (const line of linesBetween(from, Math.min(index.count, from + MAX_BARE_ROWS))) {
    if (index.length[line] > 2 * MAX_TITLE_LENGTH) break;
    const title = tidy(index.text(line));
    const key = keyFor(title);
    if (key.length > 3 && rows.length > 1 && keyFor(rows[0].titles[0]).startsWith(key)) return rows;
    if (key === "" || /^(?:chapter|page|\s)+$/i.test(title)) continue;
    const look = lookOf(index, line, title);
    rows.push({
      line,
      lastLine: line,
      titles: [title],
      page: undefined,
      lastPage: undefined,
      target: -1,
      part: "",
      look,
    });
  }
  return [];
}
