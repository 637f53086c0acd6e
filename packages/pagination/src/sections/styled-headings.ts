import { groupBy, type Heading, type Plugin, type SectionEvidence, withDefaults } from "@pagewise/core";
import { findHeadingLines, type HeadingLine } from "./heading-lines.ts";
import { byLook, bySize, lookKey, type Standing } from "./look.ts";
import { byNumbering, depthOf, isAppendix, nest } from "./nest.ts";
import { isBackMatter } from "./titles.ts";

const HOLDS_SUBHEADINGS = /item|note|chapter|article/;
const CONFIDENCE = { numbered: 0.65, styled: 0.55 };

/** Finds headings by their type and numbering alone. */
export function styledHeadings(options?: Record<string, never>): Plugin {
  withDefaults("styled-headings", {}, options);
  return { name: "styled-headings", sectionFinder: findStyledHeadings };
}

export function findStyledHeadings(evidence: SectionEvidence): Heading[] {
  const lines = findHeadingLines(evidence);
  const successors = successorsOf(lines);
  const ranks = nest(lines, (a, b) => standing(a, b, successors.get(a) ?? 0));
  return lines.map(({ title, line, numbering }, at) => ({
    title,
    line,
    rank: ranks[at],
    aliases: [],
    confidence: numbering ? CONFIDENCE.numbered : CONFIDENCE.styled,
  }));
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
  const numbered = byNumbering(a.numbering, b.numbering);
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
