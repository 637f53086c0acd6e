import { type Heading, type Plugin, type SectionEvidence, withDefaults } from "@pagewise/core";
import { findHeadingLines, type HeadingLine } from "./heading-lines.ts";
import { byLook, type Standing } from "./look.ts";
import { byNumbering, depthOf, isAppendix, nest } from "./nest.ts";
import { isBackMatter } from "./titles.ts";

const CONFIDENCE = { numbered: 0.65, styled: 0.55 };

/** Finds headings by their type and numbering alone. */
export function styledHeadings(options?: Record<string, never>): Plugin {
  withDefaults("styled-headings", {}, options);
  return { name: "styled-headings", sectionFinder: findStyledHeadings };
}

export function findStyledHeadings(evidence: SectionEvidence): Heading[] {
  const lines = findHeadingLines(evidence);
  const ranks = nest(lines, standing);
  return lines.map(({ title, line, numbering }, at) => ({
    title,
    line,
    rank: ranks[at],
    aliases: [],
    confidence: numbering ? CONFIDENCE.numbered : CONFIDENCE.styled,
  }));
}

function standing(a: HeadingLine, b: HeadingLine): Standing {
  const numbered = byNumbering(a.numbering, b.numbering);
  if (numbered) return numbered;
  if (a.isOutdented !== b.isOutdented) return a.isOutdented ? "above" : "below";
  const looks = byLook(a.look, b.look);
  const isMajor = b.numbering ? isAppendix(b.numbering) : isBackMatter(b.title) || b.isOutdented;
  if (a.numbering && depthOf(a.numbering) > 1 && looks === "level") return isMajor ? "below" : "above";
  // Under "Item 1" or "Note 2", a heading without a number is a subheading even in the same type.
  if (a.numbering?.kind && !b.numbering && !isMajor && looks === "level") return "above";
  return a.isOutdented && looks !== "level" ? "level" : looks;
}
