import {
  firstWhere,
  groupBy,
  type Heading,
  Hint,
  type LineIndex,
  type Plugin,
  type SectionEvidence,
  withDefaults,
} from "@pagewise/core";
import { byStatements } from "../financial-statements.ts";
import { findHeadingLines } from "../heading-lines.ts";
import { byDepth, byLook, bySize, type Look, lookKey, lookOf, type Standing } from "../look.ts";
import { byNumbering, isAppendix, nest, tuckUnder } from "../nest.ts";
import type { PageLines } from "../page-lines.ts";
import { isBackMatter, type Numbering, parseTitle } from "../titles.ts";
import { HeadingLocator } from "./locate.ts";
import { LINK_ONLY_SCORE, type ResolvedRow, resolveTable } from "./resolve-table.ts";
import { findContentsTables } from "./rows.ts";

const CONFIDENCE = { least: 0.7, most: 0.97, unlisted: 0.75 };
/** Rows whose left edges differ by less are level, and by more are in different columns: in points or characters. */
const INDENT_STEP = { least: 2, most: 100 };

/** A heading, with what is known of its rank. */
interface Placed extends Omit<Heading, "rank"> {
  numbering: Numbering | undefined;
  /** Unknown for a heading that runs into its paragraph. */
  look: Look | undefined;
  listing: ResolvedRow | undefined;
  /** Headings before this line are inside it, as where a cross-reference index gives it a range of pages. */
  reachesTo: number;
}

/** Finds the headings that a printed table of contents or cross-reference index lists. */
export function printedContents(options?: Record<string, never>): Plugin {
  withDefaults("printed-contents", {}, options);
  return { name: "printed-contents", sectionFinder: findPrintedContents };
}

export function findPrintedContents(evidence: SectionEvidence): Heading[] {
  const { index } = evidence;
  const locator = new HeadingLocator(evidence);
  const tables = findContentsTables(index, locator.pages);
  for (const { line, lastLine, target } of tables.flatMap(({ rows }) => rows)) {
    if (target !== line) locator.excluded.add(line).add(lastLine);
  }
  const resolved = tables.flatMap((table) => resolveTable(table, index, locator));
  const listed = [...groupBy(resolved, ({ line }) => line).values()].flatMap((rows) =>
    splitGroup(rows).map((same) => place(same, index, locator.pages)),
  );
  if (listed.length === 0) return [];
  listed.sort((a, b) => a.line - b.line);
  endAtNewNumbering(listed, locator.pages);
  reachToNextNumber(listed);
  const all = [...listed, ...unlistedPeers(listed, evidence, locator.excluded)].sort((a, b) => a.line - b.line);
  const byLooks = groupBy(all, ({ look }) => look && lookKey(look));
  const isLone = (look: Look): boolean => byLooks.get(lookKey(look))?.length === 1;
  const nested = nest(all, (a, b) => standing(a, b, index, isLone));
  const ranks = tuckUnder(nested, (at) => isSubtitle(all[at - 1], all[at]));
  return all.map(({ numbering, look, listing, reachesTo, ...heading }, at) => ({ ...heading, rank: ranks[at] }));
}

/** A heading directly below another would leave that one without any text. */
function isSubtitle(a: Placed, b: Placed): boolean {
  return b.line === a.line + 1 && a.look !== undefined && !a.numbering && !b.numbering;
}

/** A group of sections may have no heading of its own, and link to that of its first section. */
function splitGroup(rows: ResolvedRow[]): ResolvedRow[][] {
  const group = rows.filter(({ score }) => score === LINK_ONLY_SCORE);
  const first = rows.filter(({ score }) => score !== LINK_ONLY_SCORE);
  if (!group.some((row) => first.some(({ table }) => table === row.table))) return [[...first, ...group]];
  return [group.map((row) => ({ ...row, title: row.wanted.text })), first];
}

/** One heading from all the rows that lead to its line. */
function place(rows: readonly ResolvedRow[], index: LineIndex, pages: PageLines): Placed {
  const [listing] = rows;
  const { line, title, wanted, runsIn, score } = listing;
  const printed = parseTitle(title);
  const lastPage = rows.find(({ row }) => row.lastPage)?.row;
  const span = Number(lastPage?.lastPage) - Number(lastPage?.page);
  return {
    title: printed.numbering && printed.name ? title : wanted.numbering ? wanted.text : title,
    line,
    aliases: rows.flatMap(({ title, wanted: { text, numbering }, row }) =>
      numbering?.kind === "item" && row.part ? [title, text, `${row.part} ${text}`] : [title, text],
    ),
    confidence: Math.min(CONFIDENCE.most, CONFIDENCE.least + 0.25 * score),
    numbering: printed.numbering ?? rows.find((row) => row.wanted.numbering)?.wanted.numbering,
    look: runsIn ? undefined : lookOf(index, line, printed.name || title),
    listing,
    reachesTo: span > 0 ? pages.firstLine(pages.pageOf(line) + span) : line,
  };
}

/** A prospectus supplement's last section stops with its page numbers, before the cover of the prospectus. */
function endAtNewNumbering(listed: readonly Placed[], pages: PageLines): void {
  listed.forEach((heading, at) => {
    const next = listed[at + 1];
    const [from, to] = [pages.pageOf(heading.line), next ? pages.pageOf(next.line) : 0];
    const run = pages.pages[from]?.run;
    const isLastOfRun = run && to > from && pages.pages[to].run !== run && next.listing?.row.page !== undefined;
    if (!isLastOfRun) return;
    const last = pages.pages.slice(from, to).findLast((page) => page.run === run);
    if (last) heading.limit = pages.firstLine(last.page + 1);
  });
}

/** What lies between 2.1 and 2.2 belongs to 2.1. */
function reachToNextNumber(listed: readonly Placed[]): void {
  const numbered = listed.filter(({ numbering }) => numbering);
  numbered.forEach((heading, at) => {
    const next = numbered[at + 1];
    if (next?.numbering?.number.includes(".") && !next.numbering.kind) heading.reachesTo = next.line;
  });
}

/** Back matter and Parts that the contents leave out, which would otherwise lengthen the section before them. */
function unlistedPeers(listed: readonly Placed[], evidence: SectionEvidence, excluded: ReadonlySet<number>): Placed[] {
  const taken = new Set(listed.flatMap(({ line }) => [line, line + 1]));
  const topLook = listed.reduce(
    (top, { look }) => (look && (!top || byLook(look, top) === "above") ? look : top),
    listed[0].look,
  );
  const lines = findHeadingLines(evidence);
  const namesakes = groupBy(lines, ({ title }) => title);
  return lines.flatMap(({ line, title, numbering, look, isOutdented }) => {
    if (line < listed[0].line || taken.has(line) || excluded.has(line) || !topLook) return [];
    const isLoose = isOutdented && namesakes.get(title)?.length === 1;
    const isMajor = numbering ? isAppendix(numbering) || numbering.kind === "part" : isLoose || isBackMatter(title);
    const next = listed[firstWhere(listed.length, (at) => listed[at].line > line)];
    if (!isMajor || next?.numbering?.number.includes(".") || !["above", "level"].includes(byLook(look, topLook) ?? ""))
      return [];
    return {
      title,
      line,
      aliases: [],
      confidence: CONFIDENCE.unlisted,
      numbering,
      look,
      listing: undefined,
      reachesTo: line,
    };
  });
}

function standing(a: Placed, b: Placed, index: LineIndex, isLone: (look: Look) => boolean): Standing {
  const numbered = byNumbering(a.numbering, b.numbering) ?? byStatements(a, b);
  if (numbered) return numbered;
  if (!b.listing || b.numbering?.kind === "item" || /^signatures?$/i.test(b.title)) return "below";
  if (b.line === a.line || b.line < a.reachesTo) return "above";
  const [rowA, rowB] = [a.listing?.row, b.listing.row];
  const sizes = a.look && b.look && bySize(a.look, b.look);
  // One heading set a little unlike the rest is more often a slip than a rank.
  const looks = a.look && b.look && !isLone(a.look) && (sizes || !isLone(b.look)) ? byLook(a.look, b.look) : undefined;
  if (!rowA || a.listing?.table !== b.listing.table) return a.look && b.look && byLook(a.look, b.look);
  // A row's number may hang to the left of the title by which the row is placed.
  if (index.sheets && looks === "level" && !a.numbering && b.numbering) return looks;
  const found =
    (index.sheets && sizes) ?? byIndent(rowA.line, rowB.line, index) ?? (looks === "level" ? undefined : looks);
  if (found) return found;
  if (a.numbering?.number.includes(".") && !b.numbering) return "below";
  // Headings that look alike are peers, unless their rows differ in weight.
  if (looks === "level" && !(rowA.look.traits & ~rowB.look.traits & Hint.bold)) return looks;
  return byLook(rowA.look, rowB.look) === "above" ? "above" : "below";
}

/** Undefined where the rows' left edges agree or cannot be compared. */
function byIndent(a: number, b: number, index: LineIndex): Standing {
  const { sheets } = index;
  if (sheets && sheets.place(a).page !== sheets.place(b).page) return undefined;
  const [left, right] = [a, b].map((line) => (sheets ? sheets.place(line).bbox[0] : index.style(line).indent));
  const step = Math.abs(left - right);
  return step < INDENT_STEP.least || step > INDENT_STEP.most ? undefined : byDepth(left, right);
}
