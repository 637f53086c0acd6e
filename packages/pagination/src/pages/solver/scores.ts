import { boxHeight, type Candidate, centreY, type LineIndex, type Sheets } from "@pagewise/core";
import { distanceBetween, isOnStatedPage, MAX_PAGE_LENGTH, type Ruler, rulerOf } from "../ruler.ts";

/** From this weight on, a marker looks like a page number even without its neighbours. */
export const SURE_WEIGHT = 0.55;

// All scores are log-odds: evidence adds up, and zero says nothing either way.

const NEXT_NUMBER = 1;
/** A slide that builds up over several physical pages bears one number on all of them. */
const REPEATED_NUMBER = 0;
const PER_SKIPPED_NUMBER = -0.8;
const BREAKS_AGREE = 2;
const BREAKS_DISAGREE = -1;
const SAME_STATED_PAGE = -3;
/** Physical pages are certain, so numbers that do not keep step with them are suspect. */
const SHEETS_DISAGREE = -3;
const SAME_TEMPLATE = 1.2;
const OTHER_TEMPLATE = -1.5;
const SAME_PLACE = 1;
const OTHER_PLACE = -1.5;
const MAX_SKIP_COST = -3;
const MIN_CHAPTER_LENGTH = MAX_PAGE_LENGTH * 1.5;
/** By visible characters per page, where no stated break vouches for the distance. */
const SPACING: readonly (readonly [upTo: number, score: number])[] = [
  [150, -4.5],
  [500, -2],
  [MAX_PAGE_LENGTH * 0.7, 0.5],
  [MAX_PAGE_LENGTH, -0.5],
  [MAX_PAGE_LENGTH * 3, -2.5],
  [Number.POSITIVE_INFINITY, -5],
];

export function logOdds(weight: number): number {
  const clamped = Math.min(Math.max(weight, 0.01), 0.99);
  return Math.log(clamped / (1 - clamped));
}

export function probability(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** How well `next` follows `previous`, which in its turn followed `earlier`. */
export type LinkScore = (earlier: Candidate | undefined, previous: Candidate, next: Candidate) => number;

export function linkScorer(index: LineIndex): LinkScore {
  const ruler = rulerOf(index);
  const { sheets } = index;
  const looks = (a: Candidate, b: Candidate): number => {
    if (!sheets) return templateScore(a, b);
    return templateScore(a, b) + (isSamePlace(sheets, a, b) ? SAME_PLACE : OTHER_PLACE);
  };
  return (earlier, previous, next) => {
    const step = next.label.value - previous.label.value;
    const breaks = ruler.pages[next.line] - ruler.pages[previous.line];
    if (step === 0) {
      const isRepeat =
        breaks === 1 && next.weight >= SURE_WEIGHT && looks(previous, next) === SAME_TEMPLATE + SAME_PLACE;
      return isRepeat ? REPEATED_NUMBER : Number.NEGATIVE_INFINITY;
    }
    let score = step === 1 ? NEXT_NUMBER : Math.max(MAX_SKIP_COST, PER_SKIPPED_NUMBER * (step - 1));
    if (isInStep(ruler, previous, next)) score += BREAKS_AGREE;
    else if (sheets) score += breaks === 0 ? Number.NEGATIVE_INFINITY : SHEETS_DISAGREE;
    else {
      score += spacingScore(distanceBetween(ruler, previous, next) / Math.max(step, breaks));
      if (next.position !== "inline") {
        if (breaks > step) score += BREAKS_DISAGREE;
        if (breaks === 0 && isOnStatedPage(index, next.line)) score += SAME_STATED_PAGE;
      }
    }
    // Left and right pages may differ, so the marker before last is as good a model.
    return score + Math.max(looks(previous, next), earlier ? looks(earlier, next) : Number.NEGATIVE_INFINITY);
  };
}

/** Whether two numbers differ by the stated breaks between them, and those part pages rather than chapters. */
export function isInStep(ruler: Ruler, previous: Candidate, next: Candidate): boolean {
  const step = next.label.value - previous.label.value;
  if (next.position === "inline" || ruler.pages[next.line] - ruler.pages[previous.line] !== step) return false;
  return distanceBetween(ruler, previous, next) / step <= MIN_CHAPTER_LENGTH;
}

function spacingScore(perPage: number): number {
  let band = 0;
  while (perPage > SPACING[band][0]) band++;
  return SPACING[band][1];
}

function templateScore(a: Candidate, b: Candidate): number {
  if (a.position !== b.position) return a.template === b.template ? 0 : OTHER_TEMPLATE;
  if (a.template === b.template) return SAME_TEMPLATE;
  // A running title changes with the section and swaps sides, but the number stays at an end of the line.
  return isAtEnd(a.template) && isAtEnd(b.template) ? 0 : OTHER_TEMPLATE;
}

function isAtEnd(template: string): boolean {
  return template.startsWith("#") || template.endsWith("#");
}

/** Whether two markers stand at the same height, from the top or, as pages may differ in size, from the bottom. */
export function isSamePlace(sheets: Sheets, a: { line: number }, b: { line: number }): boolean {
  const first = sheets.place(a.line);
  const second = sheets.place(b.line);
  const shift = centreY(second.bbox) - centreY(first.bbox);
  const growth = sheets.sizes[second.page].height - sheets.sizes[first.page].height;
  return Math.min(Math.abs(shift), Math.abs(shift - growth)) <= boxHeight(first.bbox);
}
