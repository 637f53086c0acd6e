import { Hint, type LineIndex } from "@pagewise/core";
import { type Look, lookOf } from "../look.ts";
import { linesBetween, type PageLines } from "../page-lines.ts";
import { isSentence, keyOf, parseTitle, tidy } from "../titles.ts";
import type { Entry } from "./locate.ts";
import { splitPageReference } from "./page-reference.ts";
import { RowCells } from "./row-cells.ts";

const CONTENTS_TITLE =
  /^(?:(?:table of )?contents?|sommaire|table des matières|inhalt(?:sverzeichnis)?|[íi]ndice|contenido|[iİ]ç[iİ]ndek[iİ]ler|содержание|оглавление|目\s*[次录錄]|목\s*차)(?:\s+pages?)?\W*$/i;
/** Titles of lists that may be contents, or may list exhibits or words. */
const INDEX_TITLE =
  /^(?:index(?: (?:to|of) .*)?|.*\bcross[- ]reference (?:index|table|sheet))(?:\s+pages?(?:\(s\))?)?\W*$/i;
const OTHER_LIST_TITLE =
  /^(?:(?:(?:list|table|index) (?:of|to) )?(?:[\w-]+ )?(?:illustrations|figures|tables|plates|maps)|(?:list|index) (?:of|to) exhibits|exhibit index)\W*$/i;
/** A row of amounts has more of them before its last. */
const AMOUNT_AT_END = /(?:\t|\s\s|\.\.)[\s$(]*[\d,.$%)—–-]+$/;
/** Some contents put the page first. */
const PAGE_BEFORE_ITEM = /^(?:[^\t]*\t)?\d+\t(?=item)/i;
const CAPTION = /^(?:figure|fig\.|table|chart|図|表)\s*[A-Z]?[\d.-]*\d/i;
const LEADER = /\.\.\.\.|\. \. \.|……|···/;
const MAX_ROW_LENGTH = 400;
const MAX_TITLE_LENGTH = 60;
/** A table goes on across this many other lines: a page's footer and header, or a chapter's summary. */
const MAX_GAP = 14;
const MIN_ROWS = 3;
const MAX_WRAPPED_LINES = 3;
const MAX_BARE_ROWS = 1000;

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
  /** Whether its title says that it lists pictures or exhibits. */
  isOtherList: boolean;
}

/** Every run of lines that reads as a list of titles with pages or links. Some will prove to be no contents. */
export function findContentsTables(index: LineIndex, pages: PageLines): ContentsTable[] {
  const hasLink = (line: number): boolean => (index.hints[line] & Hint.link) !== 0;
  const leaders = new Set(index.search(LEADER));
  const cells = new RowCells(index, pages);
  const tables: ContentsTable[] = [];
  let floor = -1;
  for (let line = 0; line < index.count; line++) {
    const title = index.length[line] <= MAX_TITLE_LENGTH && !hasLink(line) ? index.text(line) : "";
    const isTitled = CONTENTS_TITLE.test(title);
    const isOtherList = OTHER_LIST_TITLE.test(title);
    if (isTitled || isOtherList || INDEX_TITLE.test(title)) floor = line;
    else if (!leaders.has(line) && !(hasLink(line) && (hasLink(line + 1) || hasLink(line + 2)))) continue;
    let rows = readRows(index, pages, cells, Math.max(line, floor + 1), floor);
    if (isTitled && rows.length < MIN_ROWS) rows = readBareRows(index, line + 1);
    if (rows.length < MIN_ROWS) continue;
    tables.push({ rows, isTitled, isOtherList });
    floor = line = rows[rows.length - 1].lastLine;
  }
  return tables;
}

/** `floor` is the last line that belongs to something else. */
function readRows(index: LineIndex, pages: PageLines, cells: RowCells, from: number, floor: number): Row[] {
  const rows: Row[] = [];
  let taken = floor;
  let part = "";
  let bodyStart = index.count;
  let hasLeaders = false;
  for (let line = from; line < bodyStart && line - Math.max(taken, from) <= MAX_GAP; line++) {
    if (cells.isJoined(line)) taken = line;
    if (taken === line || index.length[line] > MAX_ROW_LENGTH) continue;
    const text = cells.rowText(line);
    part = /^part\s+[ivx]+\b/i.exec(text)?.[0] ?? part;
    const isBesideRow = line - Math.max(taken, from) <= MAX_WRAPPED_LINES;
    // Among rows with leaders, only a title that fills its line has none.
    const row = readRow(index, line, text, taken, isBesideRow && (!hasLeaders || text.length > MAX_TITLE_LENGTH));
    if (!row && endsTable(text, rows[0])) break;
    // A link within a paragraph is no row: rows stand together, and a PDF's give their page.
    const mayLackPage = isBesideRow && (!index.sheets || (floor === from - 1 && !hasLeaders));
    if (!row || (row.page === undefined && !mayLackPage)) continue;
    const mayBeFooter = row.target < 0 && text === index.text(line);
    if (mayBeFooter && (pages.repeats(line, "after") || pages.repeats(line, "before"))) continue;
    addRow(rows, { ...row, part });
    hasLeaders ||= splitPageReference(text)?.isSetApart === true;
    if (row.target > line && rows.length >= MIN_ROWS)
      bodyStart = Math.min(bodyStart, Math.max(row.target, rows[0].target));
    taken = line;
  }
  return rows;
}

function addRow(rows: Row[], row: Row): void {
  const last = rows.at(-1);
  // Each line of a wrapped title may be a link of its own.
  if (last && last.page === undefined && last.target === row.target && last.lastLine === row.line - 1) {
    const titles = [`${last.titles.at(-1)} ${row.titles.at(-1)}`, ...last.titles.slice(-1)];
    rows[rows.length - 1] = { ...row, line: last.line, titles };
  } else if (!row.titles.some((title) => CAPTION.test(title))) rows.push(row);
}

/** Whether the line opens another list, or is the heading of the table's first row. */
function endsTable(text: string, first: Row | undefined): boolean {
  if (text.length > 2 * MAX_TITLE_LENGTH || !first) return false;
  if (OTHER_LIST_TITLE.test(text) || INDEX_TITLE.test(text)) return true;
  return first.titles.some((title) => keyOf(title) === keyOf(text));
}

/** Next to other rows, a number after a single space also counts as a page. */
function readRow(index: LineIndex, line: number, text: string, taken: number, isBesideRow: boolean): Row | undefined {
  const reference = splitPageReference(text);
  const target = index.hints[line] & Hint.link ? index.linkTarget(line) : -1;
  const page = reference?.isSetApart || isBesideRow || (target >= 0 && !index.sheets) ? reference : undefined;
  if (page ? target < 0 && AMOUNT_AT_END.test(page.title) : target < 0 || !/\p{L}/u.test(text)) return undefined;
  const title = tidy((page?.title ?? text).replace(PAGE_BEFORE_ITEM, ""));
  const isProse = !page?.isSetApart && !parseTitle(title).numbering && isSentence(title);
  if (CONTENTS_TITLE.test(title) || isProse) return undefined;
  const wrapped = wrappedTitles(index, line, taken, title);
  // A number after a single space may be the title's own.
  const titles = page && !page.isSetApart ? [tidy(text), ...wrapped] : wrapped;
  const look = lookOf(index, line, parseTitle(title).name);
  return { line, lastLine: line, titles, page: page?.first, lastPage: page?.last, target, part: "", look };
}

/** The title with the lines before it that may be its beginning, longest first. */
function wrappedTitles(index: LineIndex, line: number, taken: number, title: string): string[] {
  const titles = [title];
  for (let at = line - 1; at > taken && at >= line - MAX_WRAPPED_LINES; at--) {
    if (parseTitle(titles[0]).numbering || index.length[at] > MAX_ROW_LENGTH) break;
    const text = tidy(index.text(at));
    if (!/\p{L}|^[\d.]+$/u.test(text) || /^(?:pages?|part)\b|:$/i.test(text) || CONTENTS_TITLE.test(text)) break;
    const isBrokenOff = /^\p{Ll}/u.test(titles[0]) || /(?:,|\b(?:and|of|for|the|to))$/.test(text);
    titles.splice(0, isBrokenOff ? 1 : 0, `${text} ${titles[0]}`);
  }
  return titles;
}

/** Contents without pages or links, which end where their first title comes again as a heading. */
function readBareRows(index: LineIndex, from: number): Row[] {
  const rows: Row[] = [];
  const nameOf = (text: string): string => keyOf(parseTitle(text).name || text);
  const first = parseTitle(index.text(Math.min(from, index.count - 1))).numbering;
  for (const line of linesBetween(from, Math.min(index.count, from + MAX_BARE_ROWS))) {
    if (index.length[line] > 2 * MAX_TITLE_LENGTH) break;
    const title = tidy(index.text(line));
    const { numbering } = parseTitle(title);
    const last = rows.at(-1);
    const key = nameOf(title);
    const isAgain = rows.length > 1 && key.length > 3 && nameOf(rows[0].titles[0]).startsWith(key);
    if (isAgain && (!first || !numbering || numbering.number === first.number)) return rows;
    if (key === "" || /^(?:chapter|page|\s)+$/i.test(title)) continue;
    if (first && last && !numbering && !(index.hints[line] & Hint.blockStart)) {
      last.titles = [`${last.titles[0]} ${title}`, ...last.titles.slice(-1)];
      last.lastLine = line;
      continue;
    }
    const unpaged = { page: undefined, lastPage: undefined, target: -1, part: "" };
    rows.push({ line, lastLine: line, titles: [title], look: lookOf(index, line, title), ...unpaged });
  }
  return [];
}
