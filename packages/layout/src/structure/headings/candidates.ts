import {
  type Block,
  type Box,
  type Font,
  hasGeometry,
  isFurniture,
  type Line,
  lineText,
  listMarker,
  mainSpan,
  type Page,
} from "@pagewise/core";
import { lineAngle } from "../../segment/frame.ts";
import {
  emOf,
  endsWithStop,
  flatText,
  isCapitals,
  isCaption,
  leftOf,
  lengthOf,
  rightEdge,
  rightOf,
  sharesRow,
  sizeOf,
} from "../blocks.ts";
import { depthOf } from "./numbering.ts";

/** How a heading is set. Headings that look alike have the same rank. */
export interface Look {
  size: number;
  bold: boolean;
  italic: boolean;
  capitals: boolean;
  /** From its number or its tag. */
  depth: number;
}

/** Lines that have the shape of a heading. Whether they are one depends on the document's body type. */
export interface Candidate extends Look {
  /** Positions in the page of its block and of its first character. */
  block: number;
  character: number;
  lines: number;
  font: string;
  length: number;
  rows: number;
  isTagged: boolean;
  isUnderlined: boolean;
  /** Ends with a full stop or starts in lower case. */
  readsAsSentence: boolean;
  /** Is a long line whose sentence the next line, or the next page, goes on with. */
  runsOn: boolean;
  isTitleCase: boolean;
  /** Holds a colon or a box to tick. */
  isLabel: boolean;
  /** Starts with one word and a colon, which say who speaks. */
  isSpoken: boolean;
  /** Names a part that has no number even where the chapters do, such as "References". */
  isMatter: boolean;
  /** Has no type of its own to stand out by. */
  isPlainText: boolean;
  /** The next block is numbered one level deeper. */
  hasSubheading: boolean;
  /** Has other text at its height, as the label of a field does. */
  isBeside: boolean;
  /** What comes next: running text, a short line, or nothing on this page. */
  next: "text" | "line" | "none";
  nextSize: number;
  nextIsBold: boolean;
}

const MOST_LINES = 5;
const LONGEST = 220;
/** A line with fewer characters is not running text. */
const SHORTEST_TEXT = 45;
/** A heading that shares a block with its text ends at least this many em before the margin. */
const SHORT_LINE = 3;
/** Pieces of a row that are further apart than this many em are cells, not words. */
const WIDEST_SPACE = 3;
const LONGEST_NUMBER = 12;
/** As a share of the size of a title. */
const SMALL_PRINT = 0.8;
/** A page with more strokes is a drawing or a form. */
const MOST_RULES = 300;

const HAS_WORD = /\p{L}\p{M}*\p{L}|\p{Lo}/u;
const HAS_LETTER = /\p{L}/u;
const UNDERLINE = /^\s*[-=_]{3}[-=_\s]*$/;
/** Dot leaders, addresses, formulas, signatures, dashes, boxes to tick, and phrases that go on or are an aside. */
const NO_HEADING =
  /\.{4}|(?:\. ){4}|_{4}|\d{3}[-.]\d{4}\b(?<!\d{4}[-.]\d{4})|@|:\/\/|^www\.| = |[←≤≥∈∑〈〉]|^doi:|^\/s\/|^[–\-☐☒☑]|[,;、，。]$|^\([^)]*\)$/i;
const LOWER_CASE_START = /^\p{Ll}+(?:[ ,:'’-]|$)/u;
const OPEN_END = / (?:an?|the|of|to|and|or|for|under|with|by|in)$/;
const LOWER_CASE_WORD = /(?:^| )\p{Ll}{5}/u;
const LABEL = /[:\][☐☒]/;
const SPEAKER = /^\S+: /;
const MATTER = /^(?:abstract|preface|acknowledge?ments?\b.*|references|bibliography|appendix|glossary|index)$/i;
const MAY_BE_NUMBERED = /^\s*(?:\d|[A-Z]\.|item)/i;
const HEADING_TAG = /^(?:H([1-6])?|Title)$/;

export function candidatesOf(page: Page): Candidate[] {
  const candidates: Candidate[] = [];
  page.blocks.forEach((block, at) => {
    if (block.role !== undefined || (hasGeometry(page) && lineAngle(block.lines[0]) !== 0)) return;
    for (let from = 0; from < Math.min(block.lines.length, MOST_LINES); ) {
      const candidate = candidateAt(page, at, from);
      if (!candidate) break;
      candidates.push(candidate);
      from += candidate.lines;
    }
  });
  return candidates;
}

function candidateAt({ blocks, drawings }: Page, at: number, from: number): Candidate | undefined {
  const block = blocks[at];
  const to = leadEnd(block.lines, from);
  if (to === undefined) return undefined;
  const isUnderlined = to - from > 1 && UNDERLINE.test(block.lines[to - 1].spans[0].text);
  const lines = block.lines.slice(from, isUnderlined ? to - 1 : to);
  const text = flatText(lines);
  if (!HAS_WORD.test(text) || NO_HEADING.test(text) || isCaption(text) || hasCells(lines)) return undefined;
  if (lines.some((line) => listMarker(line)?.kind === "bullet")) return undefined;

  const main = lines.reduce((best, line) => (lengthOf(line) > lengthOf(best) ? line : best));
  const capitals = isCapitals(text);
  const isTitleCase = !LOWER_CASE_WORD.test(text);
  const depth = depthOf(text);
  const tag = HEADING_TAG.exec(main.tag?.type ?? "");
  const following = to < block.lines.length ? block : nextContent(blocks, at);
  const nextLine = following?.lines[following === block ? to : 0];
  const { size, name, monospace } = mainSpan(main).font;
  return {
    block: at,
    character: lines[0].spans[0].charStartIdx,
    lines: to - from,
    // Small capitals have the size of their initials, and a title in another script that of its number.
    size: Math.round(2 * (capitals || depth > 0 ? Math.max(size, main.spans[0].font.size) : size)) / 2,
    bold: isAll(main, "bold"),
    italic: isAll(main, "italic"),
    capitals,
    depth: depth || Number(tag?.[1] ?? 0),
    font: name,
    length: text.length,
    rows: lines.filter((line, i) => i === 0 || !sharesRow(lines[i - 1], line)).length,
    isTagged: tag !== null,
    isUnderlined: isUnderlined || (lines.length === 1 && hasRuleUnder(main, drawings?.rules ?? [])),
    readsAsSentence:
      LOWER_CASE_START.test(text) || endsWithStop(text) || (text.endsWith(":") && text.length > SHORTEST_TEXT),
    runsOn:
      text.length > SHORTEST_TEXT &&
      (OPEN_END.test(text.slice(-8)) || (nextLine ? LOWER_CASE_START.test(nextLine.spans[0].text) : !isTitleCase)),
    isTitleCase,
    isLabel: LABEL.test(text),
    isSpoken: SPEAKER.test(text),
    isMatter: MATTER.test(text),
    isPlainText: main.start !== undefined && (size === 0 || monospace) && lines.length === block.lines.length,
    hasSubheading: nextLine !== undefined && opensSubsection(lines[0], nextLine),
    isBeside: isBeside(lines[0], blocks[at - 1]?.lines.at(-1)) || isBeside(lines[0], nextLine),
    next: !following || !nextLine ? "none" : isText(following, nextLine) ? "text" : "line",
    nextSize: nextLine ? sizeOf(nextLine) : 0,
    nextIsBold: nextLine !== undefined && following?.role !== "table" && isAll(nextLine, "bold"),
  };
}

/** Where the lines that are set like line `from` end, if they are few and the text after them starts anew. */
function leadEnd(lines: readonly Line[], from: number): number | undefined {
  let length = lengthOf(lines[from]);
  let to = from + 1;
  for (; to < lines.length && length <= LONGEST && to - from <= MOST_LINES; to++) {
    if (UNDERLINE.test(lines[to].spans[0].text)) return to + 1;
    const before = lines[to - 1];
    if (sharesRow(before, lines[to]) ? isAside(before, lines[to]) : startsAnew(before, lines[to], lines[from])) break;
    length += lengthOf(lines[to]) - (lines[to].start === undefined ? 0 : leftOf(lines[to]));
  }
  if (length > LONGEST || to - from > MOST_LINES) return undefined;
  const last = lines[to - 1];
  if (to === lines.length || last.start !== undefined || HEADING_TAG.test(last.tag?.type ?? "")) return to;
  const isShort = rightEdge(lines.slice(from, to + MOST_LINES)) - rightOf(last) > SHORT_LINE * emOf(last);
  if (isShort || opensSubsection(lines[from], lines[to])) return to;
  return isInOtherFont(lines[to], mainSpan(last).font) && isNumberedTitle(flatText([lines[from]])) ? to : undefined;
}

function isNumberedTitle(text: string): boolean {
  return depthOf(text) > 0 && !LOWER_CASE_WORD.test(text);
}

/** Small print that stands off to the side of a title, such as a date. */
function isAside(title: Line, line: Line): boolean {
  return sizeOf(line) < SMALL_PRINT * sizeOf(title) && leftOf(line) - rightOf(title) > WIDEST_SPACE * emOf(title);
}

function startsAnew(before: Line, line: Line, first: Line): boolean {
  if (before.tag && line.tag && before.tag.element !== line.tag.element) {
    if (HEADING_TAG.test(before.tag.type) && before.tag.type !== line.tag.type) return true;
  }
  if (isAll(before, "bold") !== isAll(line, "bold") || isAll(before, "italic") !== isAll(line, "italic")) return true;
  const isOverText = before === first && lengthOf(line) > Math.max(SHORTEST_TEXT, 1.3 * lengthOf(before));
  if (isOverText && isCapitals(flatText([before])) && !isCapitals(flatText([line]))) return true;
  if (before.spans.length === 1 && lengthOf(before) < SHORTEST_TEXT && isInOtherFont(line, before.spans[0].font))
    return true;
  return Math.abs(sizeOf(before) - sizeOf(line)) > sizeOf(line) / 8 || opensSubsection(first, line);
}

function isInOtherFont({ spans }: Line, { name }: Font): boolean {
  return spans.every(({ font }) => font.name !== name);
}

/** Whether a stroke of the line's own width lies under it. */
function hasRuleUnder({ bbox, spans }: Line, rules: readonly Box[]): boolean {
  const { font, url } = spans[0];
  if (url || rules.length > MOST_RULES) return false;
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < font.size / 2;
  return rules.some((rule) => isNear(rule[1], bbox[3]) && isNear(rule[0], bbox[0]) && isNear(rule[2], bbox[2]));
}

/** "2.1 Data" straight after "2 Methods". */
function opensSubsection(first: Line, line: Line): boolean {
  if (!MAY_BE_NUMBERED.test(line.spans[0].text)) return false;
  const outer = depthOf(flatText([first]));
  return outer !== 0 && depthOf(flatText([line])) === outer + 1 && outer + 1 !== 0;
}

/** Whether all words have the trait. Note marks, symbols and names in fixed pitch need not. */
function isAll(line: Line, trait: "bold" | "italic"): boolean {
  if (!line.spans[0].font[trait] && !mainSpan(line).font[trait]) return false;
  return line.spans.every(
    ({ font, text, superscript }) =>
      font[trait] || superscript || font.monospace || text.length <= 2 || !HAS_LETTER.test(text),
  );
}

/** Whether a row has columns, as in a table of contents. A number may stand apart from its title. */
function hasCells(lines: readonly Line[]): boolean {
  return lines.some((line, i) => {
    if (line.start !== undefined) return /^.{12,}\S(?: {4,}|\t)\S/.test(lineText(line).trimStart());
    const before = lines[i - 1];
    if (i === 0 || !sharesRow(before, line) || (i === 1 && isNumberOf(before, line))) return false;
    return Math.max(leftOf(line) - rightOf(before), leftOf(before) - rightOf(line)) > WIDEST_SPACE * emOf(line);
  });
}

function isNumberOf(before: Line, title: Line): boolean {
  return lengthOf(before) <= LONGEST_NUMBER && /\d|\.$/.test(flatText([before])) && HAS_LETTER.test(lineText(title));
}

function isBeside(line: Line, other: Line | undefined): boolean {
  return other !== undefined && sharesRow(line, other);
}

function nextContent(blocks: readonly Block[], at: number): Block | undefined {
  let next = at + 1;
  while (next < blocks.length && isFurniture(blocks[next])) next++;
  return blocks[next];
}

function isText({ lines, role }: Block, first: Line): boolean {
  return (
    role === "table" || lengthOf(first) >= SHORTEST_TEXT || (lines.length > 2 && lengthOf(first) >= SHORTEST_TEXT / 2)
  );
}
