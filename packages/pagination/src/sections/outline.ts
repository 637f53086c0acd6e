import { type Heading, type LineIndex, type Plugin, type SectionEvidence, withDefaults } from "@pagewise/core";
import { HeadingLocator, SURE_MATCH } from "./contents/locate.ts";
import { byLook, isStressed, type Look, lookOf } from "./look.ts";
import { linesBetween, type PageLines } from "./page-lines.ts";
import { isBackMatter, keyOf, parseTitle, tidy } from "./titles.ts";

const FILE_NAME = /^\S+_\S+$/;
const CONFIDENCE = { printed: 0.97, unlisted: 0.75, placeOnly: 0.7 };
const MAX_BACK_MATTER_TITLE = 20;
/** Bookmarks that programs add unasked, which name no section. */
const AUTOMATIC = /^(?:(?:page|slide|sheet)\s*\d+|_\w+|OLE_LINK\d+|.*\.(?:pdf|docx?|tiff?|jpe?g))?$/i;

/** Finds the headings that a PDF's bookmarks lead to. */
export function pdfOutline(options?: Record<string, never>): Plugin {
  withDefaults("pdf-outline", {}, options);
  return { name: "pdf-outline", sectionFinder: findOutlineHeadings };
}

export function findOutlineHeadings(evidence: SectionEvidence): Heading[] {
  const { index, outline } = evidence;
  if (outline.length === 0) return [];
  const locator = new HeadingLocator(evidence);
  const headings: Heading[] = [];
  for (const { level, page, y, ...entry } of outline) {
    const title = tidy(entry.title);
    if (page === null || AUTOMATIC.test(title)) continue;
    const target = lineAt(index, locator.pages, page, y);
    const after = headings.at(-1)?.line ?? -1;
    const near = y === null ? undefined : locator.near([title], target);
    const match = near && near.score >= SURE_MATCH ? near : (locator.onPage([title], page, after) ?? near);
    if (!match && (target >= index.count || FILE_NAME.test(title))) continue;
    // Bookmarks often leave out the number that the page prints.
    const printedIsFuller =
      match && parseTitle(match.title).numbering && (match.score >= 1 || !parseTitle(title).numbering);
    headings.push({
      title: printedIsFuller ? match.title : title,
      line: match?.line ?? target,
      rank: level,
      aliases: match ? [title, match.title] : [],
      confidence: match ? CONFIDENCE.printed : CONFIDENCE.placeOnly,
    });
  }
  // One bookmark divides nothing, and would put all other headings under it.
  return headings.length > 1 ? [...headings, ...unlistedBackMatter(headings, index)] : [];
}

/** A paper's references seldom have a bookmark, and would lengthen its conclusion. */
function unlistedBackMatter(listed: readonly Heading[], index: LineIndex): Heading[] {
  const lookAt = (line: number): Look => lookOf(index, line, parseTitle(index.text(line)).name);
  return linesBetween(0, index.count).flatMap((line) => {
    if (index.length[line] > MAX_BACK_MATTER_TITLE || !isBackMatter(index.text(line))) return [];
    const look = lookAt(line);
    const last = listed.findLast((heading) => heading.line <= line);
    const isListed = last !== undefined && (last.line === line || keyOf(last.title).endsWith(keyOf(index.text(line))));
    const next = listed.find((heading) => heading.line > line);
    const peer = listed.findLast((heading) => heading.line < line && byLook(lookAt(heading.line), look) !== "below");
    if (isListed || !peer || !isStressed(look) || byLook(lookAt(peer.line), look) !== "level") return [];
    if (next && next.rank > peer.rank) return [];
    return { title: tidy(index.text(line)), line, rank: peer.rank, aliases: [], confidence: CONFIDENCE.unlisted };
  });
}

/** The highest line that is not above `y`, in whichever column; without `y`, the page's first. */
function lineAt({ sheets }: LineIndex, pages: PageLines, page: number, y: number | null): number {
  const [from, to] = [pages.firstLine(page), pages.firstLine(page + 1)];
  if (y === null || !sheets) return from;
  const bottomOf = (line: number): number => sheets.place(line).bbox[3];
  const below = linesBetween(from, to).filter((line) => bottomOf(line) > y);
  return below.reduce((best, line) => (bottomOf(line) < bottomOf(best) - 1 ? line : best), below[0] ?? to);
}
