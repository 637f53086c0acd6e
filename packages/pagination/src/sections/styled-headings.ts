import {
  groupBy,
  type Heading,
  Hint,
  type LineIndex,
  type Plugin,
  type SectionEvidence,
  withDefaults,
} from "@pagewise/core";
import { byStatements } from "./financial-statements.ts";
import { findHeadingLines, type HeadingLine } from "./heading-lines.ts";
import { byLook, bySize, lookKey, type Standing } from "./look.ts";
import { byNumbering, depthOf, isAppendix, nest, tuckUnder } from "./nest.ts";
import { linesBetween } from "./page-lines.ts";
import { isBackMatter, wordsOf } from "./titles.ts";

const HOLDS_SUBHEADINGS = /item|note|chapter|article/;
const PUT_TO_A_VOTE = /\b(?:elect(?:ion)?|ratif\w+|approv\w+|proposals?|advisory)\b/i;
/** The words that introduce a table take no more lines than this. */
const MAX_LEAD_IN = 4;
const CONFIDENCE = { numbered: 0.65, styled: 0.55 };

/** Finds headings by their type and numbering alone. */
export function styledHeadings(options?: Record<string, never>): Plugin {
  withDefaults("styled-headings", {}, options);
  return { name: "styled-headings", sectionFinder: findStyledHeadings };
}

export function findStyledHeadings(evidence: SectionEvidence): Heading[] {
  const lines = findHeadingLines(evidence).map(withProposalKind);
  const captions = new Set(lines.filter((line, at) => at > 0 && isCaption(lines[at - 1], line, evidence.index)));
  const successors = successorsOf(lines);
  const nested = nest(lines, (a, b) => {
    if (captions.has(b)) return "above";
    return captions.has(a) ? "below" : standing(a, b, successors.get(a) ?? 0);
  });
  const ranks = tuckUnder(nested, (at) => isSubtitle(lines[at - 1], lines[at]));
  return lines.map(({ title, line, numbering }, at) => ({
    title,
    line,
    rank: ranks[at],
    aliases: [],
    confidence: numbering ? CONFIDENCE.numbered : CONFIDENCE.styled,
  }));
}

/** A proxy statement may call its proposals Items, but they do not hold the headings between them as a form's do. */
function withProposalKind(heading: HeadingLine): HeadingLine {
  const { numbering, title } = heading;
  return numbering?.kind === "item" && PUT_TO_A_VOTE.test(title)
    ? { ...heading, numbering: { ...numbering, kind: "proposal" } }
    : heading;
}

/** A heading directly below another would leave that one without any text. */
function isSubtitle(a: HeadingLine, b: HeadingLine): boolean {
  return b.line === a.lastLine + 1 && !b.numbering;
}

/** Whether `b` titles the table that `a`'s text introduces: it is centred over it, or opens with the same words. */
function isCaption(a: HeadingLine, b: HeadingLine, { hints }: LineIndex): boolean {
  if (b.numbering || b.line - a.lastLine > MAX_LEAD_IN + 1 || !(hints[b.lastLine + 1] & Hint.table)) return false;
  if (linesBetween(a.line, b.line).some((line) => hints[line] & Hint.table)) return false;
  const [ours, theirs] = [a, b].map(({ title }) => wordsOf(title).slice(0, 2).join());
  return ours === theirs || (b.look.traits & ~a.look.traits) === Hint.centred;
}

/** For each numbered heading, the line of the one that goes on counting from it. */
function successorsOf(lines: readonly HeadingLine[]): Map<HeadingLine, number> {
  const successors = new Map<HeadingLine, number>();
  const numbered = lines.filter(({ numbering }) => numbering?.digits && numbering.kind !== "proposal");
  const seriesOf = ({ numbering, look, isOutdented }: HeadingLine): string =>
    numbering?.kind || `${numbering?.number.replace(/\d+$/, "")} ${lookKey(look)} ${isOutdented}`;
  for (const series of groupBy(numbered, seriesOf).values()) {
    const counts = series.map(({ numbering }) => Number(/(\d+)\D*$/.exec(numbering?.number ?? "")?.[1]));
    series.forEach((heading, at) => {
      const step = counts[at + 1] - counts[at];
      if (step === 1 || (step >= 0 && heading.numbering?.kind === "item")) successors.set(heading, series[at + 1].line);
    });
  }
  return successors;
}

function standing(a: HeadingLine, b: HeadingLine, successor: number): Standing {
  if (b.line < successor && b.numbering?.kind !== "part" && bySize(a.look, b.look) !== "below") return "above";
  const numbered = byNumbering(a.numbering, b.numbering) ?? byStatements(a, b);
  if (numbered) return numbered;
  if (a.isOutdented !== b.isOutdented) return a.isOutdented ? "above" : "below";
  const looks = byLook(a.look, b.look);
  if (bySize(a.look, b.look)) return looks;
  if (b.numbering && isAppendix(b.numbering)) return "below";
  const isMajor = !b.numbering && (isBackMatter(b.title) || b.isOutdented);
  if (a.numbering && isAppendix(a.numbering)) return isMajor && looks !== "above" ? "level" : "above";
  // Under "2.1" or "Note 2", a heading without a number is a subheading even in the same type.
  if (a.numbering && (depthOf(a.numbering) > 1 || HOLDS_SUBHEADINGS.test(a.numbering.kind)) && looks === "level") {
    return isMajor ? "below" : "above";
  }
  return a.isOutdented ? "level" : looks;
}
