import { type Context, type LocatedSection, PagewiseError, type Registry, type SectionEvidence } from "@pagewise/core";
import { contentsOf, growSections } from "./merge.ts";
import { Fit, fitOf, type Name, parseName, remoteness } from "./names.ts";
import { PageLines } from "./page-lines.ts";
import { parseTitle } from "./titles.ts";

/** `Overview #2` is the second section that `Overview` fits. */
const ORDINAL = /\s#(\d+)\s*$/;
const WHOLE_ITEM = /^(?:part\s+\w+\W+)?item\s*\d+(?:[a-z]|\.\d\d)?\.?$/i;
const SUGGESTIONS = 5;
const MAX_LISTED = 12;
const MAX_QUERY_LENGTH = 500;
/** A heading over this share of the document is its title rather than one of its divisions. */
const WHOLE_DOCUMENT = 0.85;
/** What is left of the confidence when the query is not quite the title. */
const INEXACT = 0.9;

/** The one section that a query names. Throws `not-found` or `ambiguous`, with candidates, if there is not one. */
export function findSection(
  query: string,
  evidence: SectionEvidence,
  registry: Registry,
  context: Context,
): LocatedSection {
  const text = typeof query === "string" ? query.replace(ORDINAL, "").trim() : "";
  if (text.length > MAX_QUERY_LENGTH || !/[\p{L}\p{N}]/u.test(text)) {
    throw new PagewiseError("usage", 'name the section by its Item or its title, such as "Item 1A" or "Risk Factors"');
  }
  const ordinal = ORDINAL.exec(query)?.[1];
  const name = parseName(text);
  let sections: LocatedSection[] = [];
  let best: Fits = { fit: Fit.none, sections: [] };
  let chosen: LocatedSection | undefined;
  let isSettled = ordinal !== undefined;
  for (sections of growSections(evidence, registry, context)) {
    const before = best.fit;
    best = bestFits(name, sections);
    // Among equal fits, the earliest finder's decide; the later ones run only to complete the list.
    if (best.fit > before && !isSettled) chosen = choose(best.sections, sections, evidence.index.count);
    if (best.fit === Fit.exact && chosen) return chosen;
    isSettled ||= best.fit === Fit.exact;
    // Once the Items are known, the other finders add none.
    if (WHOLE_ITEM.test(text) && sections.some(({ title }) => /^item/i.test(title))) break;
  }
  if (ordinal !== undefined) chosen = best.sections[Number(ordinal) - 1];
  if (chosen) return best.fit === Fit.exact ? chosen : { ...chosen, confidence: chosen.confidence * INEXACT };
  if (best.sections.length === 0) throw notFound(text, name, sections);
  throw notOne(text, ordinal, best.sections, evidence);
}

interface Fits {
  fit: number;
  sections: LocatedSection[];
}

function bestFits(name: Name, sections: readonly LocatedSection[]): Fits {
  const fits = sections.map((section) => fitOf(name, section));
  const fit = fits.reduce((a, b) => Math.max(a, b), Fit.none);
  return { fit, sections: fit === Fit.none ? [] : sections.filter((_, at) => fits[at] === fit) };
}

/** The only fit, the one that holds the others, or the only one among the document's main divisions. */
function choose(
  fits: readonly LocatedSection[],
  all: readonly LocatedSection[],
  lines: number,
): LocatedSection | undefined {
  if (fits.every(({ line }) => line < fits[0].endLine)) return fits[0];
  // The Items or chapters of two Parts are peers, however the Parts themselves are headed.
  if (fits.filter(({ title }) => parseTitle(title).numbering?.kind).length > 1) return undefined;
  const isMain = new Set<LocatedSection>();
  let covered = 0;
  for (const section of all) {
    if (section.line < covered) continue;
    isMain.add(section);
    const isTitle = section.endLine - section.line >= WHOLE_DOCUMENT * lines && !parseTitle(section.title).numbering;
    if (!isTitle) covered = section.endLine;
  }
  const main = fits.filter((section) => isMain.has(section));
  return main.length === 1 ? main[0] : undefined;
}

function notFound(text: string, name: Name, sections: readonly LocatedSection[]): PagewiseError {
  const pool = name.key === "" ? contentsOf(sections) : sections;
  const scored = pool.map(({ title }) => ({ title, score: remoteness(name, title) })).sort((a, b) => a.score - b.score);
  const candidates = [...new Set(scored.map(({ title }) => title))].slice(0, SUGGESTIONS);
  const hint = candidates.length > 0 ? `the nearest are ${candidates.map(quote).join(", ")}` : "no headings were found";
  return new PagewiseError("not-found", `there is no section ${quote(text)}; ${hint}`, { candidates });
}

function notOne(
  text: string,
  ordinal: string | undefined,
  fits: readonly LocatedSection[],
  evidence: SectionEvidence,
): PagewiseError {
  const pages = new PageLines(evidence);
  const partNames = fits.map(({ aliases }) => aliases.find((alias) => /^Part \S+ Item \S+$/.test(alias)));
  const areDistinct = !partNames.includes(undefined) && new Set(partNames).size === fits.length;
  const candidates = fits.map((_, at) => (areDistinct ? String(partNames[at]) : `${text} #${at + 1}`));
  const listed = fits.slice(0, MAX_LISTED).map(({ title, line }, at) => {
    const label = pages.pages[pages.pageOf(line)]?.label;
    return `${quote(candidates[at])} (${title}${label ? `, page ${label}` : ""})`;
  });
  const choices = `ask for ${listed.join(" or ")}${fits.length > MAX_LISTED ? ", and so on" : ""}`;
  return ordinal === undefined
    ? new PagewiseError("ambiguous", `${fits.length} sections fit ${quote(text)}; ${choices}`, { candidates })
    : new PagewiseError("not-found", `there is no section ${quote(`${text} #${ordinal}`)}; ${choices}`, { candidates });
}

function quote(text: string): string {
  return `"${text}"`;
}
