import type { Context, Heading, LocatedSection, Registry, SectionEvidence } from "@pagewise/core";
import { byDepth } from "./look.ts";
import { nest } from "./nest.ts";
import { keyOf, parseTitle } from "./titles.ts";

/** A heading takes up to this many lines, and finders may disagree on which is its first. */
const HEADING_REACH = 2;
/** They may also pick different printings of one title on a page. */
const PAGE_REACH = 40;
/** The contents leave out headings that are less sure than this, unless there are no others. */
const SURE = 0.7;

interface Found extends Heading {
  foundBy: string;
}

/**
 * The sections known after each finder has run, in document order. A finder only adds sections inside
 * those of the finders before it, so a caller that has what it wants can stop early.
 */
export function* growSections(
  evidence: SectionEvidence,
  registry: Registry,
  context: Context,
): Generator<LocatedSection[]> {
  let known: Found[] = [];
  for (const finder of registry.hooks("sectionFinder")) {
    const found = finder
      .call((find) => find(evidence, context).map((heading) => ({ ...heading, foundBy: finder.plugin.name })))
      .filter(({ line }) => line >= 0 && line < evidence.index.count);
    if (found.length === 0) continue;
    known = mergeHeadings(known, found.toSorted(byLine));
    yield withEnds(known, evidence.index.count);
  }
}

/** Every section that the finders know of, in document order. */
export function listSections(evidence: SectionEvidence, registry: Registry, context: Context): LocatedSection[] {
  return [...growSections(evidence, registry, context)].at(-1) ?? [];
}

/** The sections that a table of contents would show. */
export function contentsOf(sections: readonly LocatedSection[]): LocatedSection[] {
  const sure = sections.filter(({ confidence }) => confidence >= SURE);
  return renumber(sure.length > 1 ? sure : sections);
}

function byLine(a: Heading, b: Heading): number {
  return a.line - b.line;
}

/** The same nesting, with no rank skipped. */
function renumber<Item extends Heading>(headings: readonly Item[]): Item[] {
  const ranks = nest(headings, (a, b) => byDepth(a.rank, b.rank));
  return headings.map((heading, at) => ({ ...heading, rank: ranks[at] }));
}

function mergeHeadings(frame: readonly Found[], added: readonly Found[]): Found[] {
  const merged: Found[] = [];
  const kinds = new Set(frame.map(({ title }) => parseTitle(title).numbering?.kind));
  let next = 0;
  for (let at = -1; at < frame.length; at++) {
    const [open, following] = [frame[at], frame[at + 1]] as (Found | undefined)[];
    const inside: Found[] = [];
    for (; next < added.length && added[next].line < (following?.line ?? Number.POSITIVE_INFINITY); next++) {
      const heading = added[next];
      const same = [open, following].find((other) => other && isSameHeading(other, heading));
      if (!same && !isMention(heading, open, kinds)) inside.push(heading);
      if (same && heading.confidence >= SURE) same.aliases = [...same.aliases, heading.title, ...heading.aliases];
    }
    // What is added must neither end the open section nor swallow the following one.
    const base = Math.max(open?.rank ?? 0, (following?.rank ?? 0) - 1);
    if (open) merged.push(open);
    for (const heading of renumber(inside)) merged.push({ ...heading, rank: base + heading.rank });
  }
  return merged;
}

/** An Item or Part that a surer finder passed over, unless it divides the open one as Item 4.B does Item 4. */
function isMention({ title }: Heading, open: Heading | undefined, kinds: ReadonlySet<string | undefined>): boolean {
  const { kind, number } = parseTitle(title).numbering ?? {};
  if ((kind !== "item" && kind !== "part") || !kinds.has(kind)) return false;
  const outer = parseTitle(open?.title ?? "").numbering?.number;
  return number === outer || number?.replace(/[a-z]$|\.\d+$/, "") !== outer;
}

function isSameHeading(a: Heading, b: Heading): boolean {
  const apart = b.line - a.line;
  if (apart === 0) return true;
  if (Math.abs(apart) > PAGE_REACH) return false;
  if (keyOf(a.title) === keyOf(b.title)) return true;
  const [ours, theirs] = [a, b].map(({ title }) => keyOf(parseTitle(title).name || title));
  return (Math.abs(apart) <= HEADING_REACH && ours === theirs) || (apart === 1 && keyOf(a.title).endsWith(theirs));
}

function withEnds(headings: readonly Found[], count: number): LocatedSection[] {
  const open: LocatedSection[] = [];
  return headings.map(({ limit = count, ...heading }) => {
    for (let last = open.at(-1); last && last.rank >= heading.rank; last = open.at(-1)) {
      // Two bookmarks may lead to one line.
      last.endLine = Math.min(last.endLine, Math.max(heading.line, last.line + 1));
      open.pop();
    }
    const outer = open.filter(({ endLine }) => endLine > heading.line);
    const endLine = Math.min(limit, outer.at(-1)?.endLine ?? count);
    const section = { ...heading, aliases: withPartName(heading, outer), endLine };
    open.push(section);
    return section;
  });
}

/** Numbers may start again in each Part, so `Chapter 1` also answers to `Part II Chapter 1`. */
function withPartName({ title, aliases }: Omit<Heading, "limit">, outer: readonly LocatedSection[]): string[] {
  const part = outer.map((section) => /^part\s+\w+/i.exec(section.title)?.[0]).find(Boolean);
  const isNamed = aliases.some((alias) => /^part\s/i.test(alias));
  return part && !isNamed && parseTitle(title).numbering?.kind ? [...aliases, `${part} ${title}`] : aliases;
}
