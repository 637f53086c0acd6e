import { Hint, type LineIndex } from "@pagewise/core";
import { type PageReference, splitPageReference } from "../contents/page-reference.ts";
import { isStressed, type Look, lookOf } from "../look.ts";
import { linesBetween } from "../page-lines.ts";
import { beforeRunIn, isContinuation, isTitleCase, isUpperCase, parseTitle, tidy, wordsOf } from "../titles.ts";

/** "Item", or as much of it as stands before a tag that splits the word. */
const ITEM_IN_SOURCE = /\b(?:[Ii][Tt][Ee][Mm]|I[Tt]?[Ee]?<|I TEM)/;
const PART_BEFORE_ITEM = /^(?:PART\s+[IVX]+\b.{0,30}?|Part\s+[IVX]+[.:\s\-–—]*)\s(?=I[Tt][Ee][Mm])/;
const FURTHER_NUMBER =
  /^(?:(?:,\s*)?(?:and|&)|,|\.?\s*(through|to))\s*(?:items?\s*)?(\d+(?:\.\d\d|[A-Z]\b)?)[\s.:\-–—]*/i;
/** `Item 1(A)`, `Item 1-A.` and `Item 14(a)(2)`: a lettered Item, or only a paragraph of one. */
const LOOSE_LETTER = /^(?:\(([A-Za-z])\)|([A-Z])(?=[.:\s]))(?:\s*\(\w\))*[\s.:\-–—]*/;
/** The word, however it is spaced or set off from its number. */
const ITEM_WORD = /^I ?tems?(?:\s*[-–—:](?=\s*\d))?/i;
/** Where a paragraph may begin on its heading's line: after a dash, or at a word that opens sentences. */
const PARAGRAPH_START =
  /(?:\s[-–—]+|--|—)\s*(?=\p{Lu})|\s(?=(?:The|We|Our|On|In|As|At|For|During|Effective|This|There|See|Not?|None)\b)/gu;
const MAX_TITLE_LENGTH = 250;
const MAX_TITLE_LINES = 4;
const RUNNING_HEAD_LINES = 3;
/** A line of at least this length that ends in mid-sentence goes on in the next. */
const PROSE_LENGTH = 45;

/** A line that starts with "Item" and a number: a heading, a contents row, a running head or a mention. */
export interface ItemLine {
  line: number;
  /** More than one for `Items 1 and 2`. */
  numbers: string[];
  /** A letter that stands apart from the number. */
  letter: string;
  /** As printed, with the number. */
  title: string;
  /** Those of the title after the number. */
  words: string[];
  look: Look;
  /** Whether it reads as a heading even if the form knows no such title. */
  standsOut: boolean;
  /** Whether it opens a paragraph, after the end of a sentence. */
  standsApart: boolean;
  /** Whether it stands where a running head would. */
  opensPage: boolean;
  /** Whether it names a page or links to a later line, as a row of the contents does. */
  refers: boolean;
  page: PageReference | undefined;
}

export function findItemLines(index: LineIndex): ItemLine[] {
  return index.search(ITEM_IN_SOURCE).flatMap((line) => readItemLine(index, line) ?? []);
}

function readItemLine(index: LineIndex, line: number): ItemLine | undefined {
  const opening = index.text(line).slice(0, MAX_TITLE_LENGTH).replace(PART_BEFORE_ITEM, "");
  if (!ITEM_WORD.test(opening)) return undefined;
  // A narrow cell may wrap between the word and its number.
  const numberLine = /^items?$/i.test(opening) && line + 1 < index.count ? line + 1 : line;
  const text = numberLine > line ? `${opening} ${index.text(numberLine).slice(0, MAX_TITLE_LENGTH)}` : opening;
  if (isContinuation(text)) return undefined;
  const isBold = (index.hints[line] & Hint.bold) !== 0;
  const opensBlock = (index.hints[line] & Hint.blockStart) !== 0;
  const interrupts = followsOpenSentence(index, line);
  if (interrupts && !opensBlock && !isBold) return undefined;
  const { numbering, name: rest } = parseTitle(`Item${withMendedNumber(text.replace(ITEM_WORD, ""))}`);
  if (!numbering) return undefined;
  const numbers = [numbering.number.replace(/^(\d+)t$/, "$1")];
  // The dash of a range has gone with the separators.
  const isRange = /^items\s*\d+\s*[-–]\s*\d/i.test(text);
  const afterNumbers = takeFurtherNumbers(isRange ? `through ${rest}` : rest, numbers);
  const loose = LOOSE_LETTER.exec(afterNumbers);
  const firstLine = afterNumbers.slice(loose?.[0].length ?? 0);
  // A style sheet may be what puts a bold heading in capitals.
  if (/^[,;]|^(?:of|in|under|above|below|is|to)\b/.test(firstLine)) return undefined;
  if (!isBold && (text.startsWith("i") || /^\p{Ll}/u.test(firstLine))) return undefined;

  const whole = withWrappedLines(index, numberLine, firstLine);
  const page = splitPageReference(whole);
  const name = beforeParagraph(page?.isSetApart ? page.title : whole);
  const printedNumber = text.slice(0, text.length - firstLine.length);
  const look = lookOf(index, line, name || printedNumber);
  return {
    line,
    numbers,
    letter: (loose?.[1] ?? loose?.[2] ?? "").toLowerCase(),
    title: tidy(`${printedNumber} ${name}`),
    words: wordsOf(name),
    look,
    standsOut: isStressed(look) || name === "" || (isTitleCase(name) && !/^["“]/.test(name)),
    standsApart: opensBlock && !interrupts,
    opensPage: linesBetween(Math.max(0, line - RUNNING_HEAD_LINES + 1), line + 1).some(
      (at) => index.hints[at] & (Hint.pageBreak | Hint.rule),
    ),
    refers: page?.isSetApart === true || (name === whole && index.linkTarget(line) > line + MAX_TITLE_LINES),
    page: page?.isSetApart ? page : undefined,
  };
}

/** Typists put `l` or `I` for a 1, and a space into `9.01`. */
function withMendedNumber(text: string): string {
  return text
    .replace(/^ +(?:[lI][\dl]?|\dl)(?=[A-C]?\b)/, (number) => number.replace(/[lI]/g, "1"))
    .replace(/^(\s*\d\.) (?=0\d\b)/, "$1");
}

/** The title alone, also where no full stop parts it from the paragraph on its line. */
function beforeParagraph(text: string): string {
  const name = beforeRunIn(text);
  const prose = name.search(/ (?!(?:an?|and|about|by|for|from|in|of|on|or|that|the|to|under|upon|with)\b)\p{Ll}/u);
  const start = prose < 0 ? undefined : [...name.slice(0, prose).matchAll(PARAGRAPH_START)].at(-1);
  return start ? name.slice(0, start.index).replace(/[\s\-–—]+$/, "") : name;
}

function followsOpenSentence(index: LineIndex, line: number): boolean {
  if (line === 0 || index.hints[line - 1] & Hint.table) return false;
  const before = index.text(line - 1).slice(-2 * PROSE_LENGTH);
  return before.length >= PROSE_LENGTH && /[\p{Ll},"“(]$|\bPart\s+[IV]+$/u.test(before) && !isTitleCase(before);
}

/** Adds the other numbers of `Items 1, 2 and 3` or `Items 10 through 14`, and gives what follows them. */
function takeFurtherNumbers(text: string, numbers: string[]): string {
  const match = FURTHER_NUMBER.exec(text);
  if (!match) return text;
  const last = Math.min(Number(match[2]), 99);
  if (match[1]) for (let number = Number(numbers.at(-1)) + 1; number < last; number++) numbers.push(String(number));
  numbers.push(match[2].toLowerCase());
  return takeFurtherNumbers(text.slice(match[0].length), numbers);
}

function withWrappedLines(index: LineIndex, line: number, firstLine: string): string {
  let name = firstLine;
  for (let next = line + 1; next < Math.min(index.count, line + MAX_TITLE_LINES); next++) {
    const isOpen = name === "" || /(?:\b(?:and|of|on|about)|,)$/i.test(name);
    const wraps = !(index.hints[next] & Hint.blockStart) && !/[.:]$/.test(name) && name.length >= PROSE_LENGTH - 15;
    if (!(isOpen || wraps) || index.length[next] > MAX_TITLE_LENGTH || splitPageReference(name)?.isSetApart) break;
    const text = index.text(next);
    const fits = isUpperCase(name) ? isUpperCase(text) : isTitleCase(text) || index.hints[next] & Hint.bold;
    if (!fits || /^(?:item|part)\b/i.test(text)) break;
    name = `${name} ${text}`.trim();
  }
  return name;
}
