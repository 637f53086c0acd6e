import { last, runsOf } from "../../arrays.ts";
import type { TypeCount } from "../body-type.ts";
import type { Candidate } from "./candidates.ts";

export interface HeadingOptions {
  /** Type of at least this many em of the body makes a heading by its size alone. */
  larger: number;
  /** Type of less than this many em of the text that follows makes no heading. */
  smallest: number;
  /** The most characters in a heading that is neither larger nor numbered. */
  longest: number;
  /** Believe the heading tags of a tagged PDF. */
  tags: boolean;
}

/** This many lines in a row that look alike are a list or an address, not headings. */
const SHORTEST_LIST = 3;
/** A full stop may end a heading of up to this many characters. */
const SHORT_TITLE = 40;

/** The candidates of one page that are headings. */
export function chooseHeadings(
  candidates: readonly Candidate[],
  body: TypeCount,
  options: HeadingOptions,
): Candidate[] {
  const chosen: Candidate[] = [];
  for (const run of runsOf(candidates, (candidate, previous) => followsAlike(previous, candidate))) {
    for (const candidate of run) {
      const isListed = run.length >= SHORTEST_LIST && !(candidate === last(run) && candidate.next === "text");
      if (isHeading(candidate, isListed, body, options)) chosen.push(candidate);
    }
  }
  return chosen;
}

function followsAlike(a: Candidate, b: Candidate): boolean {
  const isAlike = a.size === b.size && a.bold === b.bold && a.italic === b.italic && a.capitals === b.capitals;
  return isAlike && b.block - a.block <= 1 && a.depth === b.depth && a.font === b.font;
}

function isHeading(candidate: Candidate, isListed: boolean, body: TypeCount, options: HeadingOptions): boolean {
  const { size, depth, rows, length, readsAsSentence, nextSize, next } = candidate;
  const isLarger = size > 0 && size >= options.larger * body.size;
  const isSentence = readsAsSentence && (length > SHORT_TITLE || !candidate.isTitleCase || candidate.isSpoken);
  if (candidate.runsOn && !isLarger) return false;
  if (candidate.isTagged && options.tags && !isSentence) return true;
  if (depth < 0) return candidate.bold || candidate.capitals || (rows <= 2 && !isSentence && !isListed);
  if (isLarger) return !isSentence && rows <= 4 && (!isListed || size >= 1.5 * body.size);
  if (isListed || rows > 2 || candidate.isBeside || (isSentence && !(depth > 1 && candidate.bold))) return false;
  if (length > options.longest * (depth > 0 ? 1.5 : 1)) return false;
  if (size < options.smallest * Math.min(body.size, nextSize || body.size) || size < 0.75 * body.size) return false;
  if (candidate.isUnderlined) return true;
  if (candidate.bold && !(body.bold && candidate.nextIsBold))
    return size >= options.smallest * body.size || next === "text";
  return (next === "text" || candidate.hasSubheading) && rows === 1 && standsOut(candidate, body, options);
}

/** Weaker signs, which count only on one line with running text under it. */
function standsOut(candidate: Candidate, body: TypeCount, options: HeadingOptions): boolean {
  const { capitals, depth, italic, isTitleCase, font, size, readsAsSentence, length } = candidate;
  if (capitals) return length > 3;
  if (readsAsSentence) return false;
  if (depth > 1 || (depth === 1 && (italic || isTitleCase))) return true;
  const hasOwnType = italic || (font !== body.name && size >= options.smallest * body.size) || size > 1.05 * body.size;
  if (candidate.isLabel || !(hasOwnType || candidate.isPlainText)) return false;
  return length <= (isTitleCase ? 1.5 : 1) * SHORT_TITLE;
}
