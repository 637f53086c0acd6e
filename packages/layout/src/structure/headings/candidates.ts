import {
  type Block,
  type Box,
  hasGeometry,
  isFurniture,
  type Line,
  listMarker,
  mainSpan,
  type Page,
} from "@pagewise/core";
import { lineAngle } from "../../segment/frame.ts";
import { endsWithStop, flatText, isCapitals, isCaption, lengthOf, sharesRow, sizeOf } from "../blocks.ts";
import {
  HEADING_TAG,
  hasCells,
  hasTitleCase,
  isAll,
  leadEnd,
  MOST_LINES,
  opensSubsection,
  SHORTEST_TEXT,
  UNDERLINE,
} from "./lead-lines.ts";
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

/** A page with more strokes is a drawing or a form. */
const MOST_RULES = 300;

const HAS_WORD = /\p{L}\p{M}*\p{L}|\p{Lo}/u;
/** Dot leaders, addresses, formulas, signatures, dashes, boxes to tick, and phrases that go on or are an aside. */
const NO_HEADING =
  /\.{4}|(?:\. ){4}|_{4}|\d{3}[-.]\d{4}\b(?<!\d{4}[-.]\d{4})|@|:\/\/|^www\.| = |[←≤≥∈∑〈〉]|^doi:|^\/s\/|^[–\-☐☒☑]|[,;、，。]$|^\([^)]*\)$/i;
const LOWER_CASE_START = /^\p{Ll}+(?:[ ,:'’-]|$)/u;
const OPEN_END = / (?:an?|the|of|to|and|or|for|under|with|by|in)$/;
const LABEL = /[:\][☐☒]/;
const SPEAKER = /^\S+: /;
const MATTER = /^(?:abstract|preface|acknowledge?ments?\b.*|references|bibliography|appendix|glossary|index)$/i;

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
  const isTitleCase = hasTitleCase(text);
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

/** Whether a stroke of the line's own width lies under it. */
function hasRuleUnder({ bbox, spans }: Line, rules: readonly Box[]): boolean {
  const { font, url } = spans[0];
  if (url || rules.length > MOST_RULES) return false;
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < font.size / 2;
  return rules.some((rule) => isNear(rule[1], bbox[3]) && isNear(rule[0], bbox[0]) && isNear(rule[2], bbox[2]));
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
