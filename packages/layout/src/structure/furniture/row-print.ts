import { type Line, mainSpan } from "@pagewise/core";
import { gather, map } from "../../arrays.ts";
import { endsWithStop, flatText, isCapitals, lengthOf } from "../blocks.ts";
import type { EdgeRow } from "./edge-rows.ts";

/** What is kept of an edge row, to know it again on other pages. */
export interface RowPrint extends Pick<EdgeRow, "distance" | "gap"> {
  size: number;
  /** Bold or in capitals, as a heading would be, and not a link. */
  isEmphatic: boolean;
  /** Only a number, or "Page 3 of 9". */
  isNumber: boolean;
  /** Ends with "(continued)". */
  isContinued: boolean;
  isSentence: boolean;
  /** The row's text, and that of its longest line. */
  texts: string[];
  /** Texts with one number replaced by its distance from the page's position, which is the same on every page. */
  counters: string[];
  /** Marks that other rows share by chance more easily: a number at either end, and the chapter or else the text less its digits. */
  hints: string[];
}

const PAGE_NUMBER =
  /^[-–—[(|\s]*(?:(?:page|seite|p[aá]g(?:ina|\.)|p\.|стр\.)\s*)?(?:(?:[A-Z]{1,2}-)?\d{1,3}|[ivx]{1,6})(?:\s*(?:of|von|de|sur|\/)\s*\d{1,4})?[-–—\])|\s]*$/i;
const NUMBERS = /\d{1,6}/g;
/** These may count up by one on each page too. */
const DIVISION =
  /\b(?:note|exhibit|item|chapter|section|part|article|step|table|figure|question|lesson|day) (?:\d+\.)?$/i;
const MOST_NUMBERS = 6;
const LEAST_LETTERS_IN_PATTERN = 20;
/** A head may name the chapter, then a section that changes on every page. */
const CHAPTER = /^(?:chapter|appendix) \w+\. /i;
const CONTINUED = /[\s,–—-]*\(?cont(?:inued|'d|’d|\.)\)?$/i;
const LONGEST_CONTINUED = "(continued)".length;
const DIGIT = /\d/;

export function isPageNumber(lines: readonly Line[]): boolean {
  const text = flatText(lines);
  return PAGE_NUMBER.test(text) || /^\d+$/.test(text);
}

export function printOf({ lines, distance, gap }: EdgeRow, page: number): RowPrint {
  const longest = lines.reduce((best, line) => (lengthOf(line) > lengthOf(best) ? line : best));
  const { font, url } = mainSpan(longest);
  const text = flatText(lines);
  const pieces = lines.length === 1 ? [text] : map(lines, (line) => flatText([line]));
  const main = pieces[lines.indexOf(longest)];

  const isNumber = PAGE_NUMBER.test(text);
  const isContinued = CONTINUED.test(text.slice(-LONGEST_CONTINUED));
  return {
    distance,
    gap,
    size: font.size,
    isEmphatic: (font.bold || isCapitals(text)) && !url && !isNumber && !isContinued,
    isNumber,
    isContinued,
    isSentence: endsWithStop(text),
    texts: map(main !== text && main.length > 0.6 * text.length ? [text, main] : [text], (each) =>
      url ? `${each} (link)` : isContinued ? each.replace(CONTINUED, "") : each,
    ),
    counters: gather(pieces, (piece) => countersOf(piece, page)),
    hints: hintsOf(text, page),
  };
}

function countersOf(text: string, page: number): string[] {
  if (!DIGIT.test(text)) return [];
  const numbers = [...text.matchAll(NUMBERS)].filter(({ index }) => !DIVISION.test(text.slice(0, index)));
  if (numbers.length > MOST_NUMBERS) numbers.splice(1, numbers.length - 2);
  return map(
    numbers,
    ({ 0: digits, index }) => `${text.slice(0, index)}{${Number(digits) - page}}${text.slice(index + digits.length)}`,
  );
}

function hintsOf(text: string, page: number): string[] {
  const ends = [/^\d{1,6}(?= )/.exec(text), /(?<= )\d{1,6}$/.exec(text)];
  const hints = gather(ends, (end) =>
    end && !DIVISION.test(text.slice(0, end.index)) ? `{${Number(end[0]) - page}}` : [],
  );
  const pattern = text.replace(/[\d\s.,]+/g, "");
  if (pattern.length >= LEAST_LETTERS_IN_PATTERN) hints.push(CHAPTER.exec(text)?.[0] ?? pattern);
  return hints;
}
