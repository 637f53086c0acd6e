import { Hint, type LineIndex, type SectionEvidence } from "@pagewise/core";
import { splitPageReference } from "./contents/page-reference.ts";
import { isStressed, type Look, lookOf, SIZE_STEP } from "./look.ts";
import { PageLines } from "./page-lines.ts";
import { isContinuation, isTitleCase, isUpperCase, type Numbering, parseTitle, tidy } from "./titles.ts";

const MAX_HEADING_LENGTH = 170;
const MAX_HEADING_LINES = 3;
/** With nothing but its case or number to show for it, a heading is no longer than this. */
const MAX_PLAIN_LENGTH = 80;
/** The type of the running text is judged from about this many lines. */
const BODY_SAMPLE = 400;
const TYPE_HINTS = Hint.bold | Hint.italic | Hint.heading;
const CAPTION = /^(?:(?:figure|fig\.|table|chart)\s*[A-Z]?[\d.-]*\d|\/s\/|[([•·*]|page\s+\d)/i;

/** A line that is set like a heading. */
export interface HeadingLine {
  line: number;
  lastLine: number;
  title: string;
  numbering: Numbering | undefined;
  look: Look;
  /** In plain text: whether it starts left of the running text. */
  isOutdented: boolean;
}

interface BodyText {
  size: number;
  indent: number;
}

export function findHeadingLines(evidence: SectionEvidence): HeadingLine[] {
  const { index } = evidence;
  const body = bodyTextOf(index);
  const pages = new PageLines(evidence);
  const headings: HeadingLine[] = [];
  for (let line = 0; line < index.count; line++) {
    if (index.length[line] > MAX_HEADING_LENGTH || !opensBlock(index, line)) continue;
    const heading = readHeading(index, line, body);
    if (!heading || isRunningHead(heading, pages)) continue;
    headings.push(heading);
    line = heading.lastLine;
  }
  return headings;
}

function bodyTextOf(index: LineIndex): BodyText {
  const sizes = new Map<number, number>();
  const indents = new Map<number, number>();
  for (let line = 0; line < index.count; line += Math.ceil(index.count / BODY_SAMPLE)) {
    if (index.hints[line] & Hint.table) continue;
    const { size, indent } = index.style(line);
    sizes.set(size, (sizes.get(size) ?? 0) + index.length[line]);
    indents.set(indent, (indents.get(indent) ?? 0) + index.length[line]);
  }
  const commonest = (counts: Map<number, number>): number => [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
  return { size: commonest(sizes), indent: commonest(indents) };
}

function opensBlock(index: LineIndex, line: number): boolean {
  const { hints } = index;
  return (hints[line] & Hint.blockStart) !== 0 || (hints[line] & ~hints[line - 1] & Hint.bold) !== 0;
}

function readHeading(index: LineIndex, line: number, body: BodyText): HeadingLine | undefined {
  const block = blockAt(index, line);
  if (!block) return undefined;
  const { text, lastLine } = block;
  const { numbering, name } = parseTitle(text);
  const hints = index.hints[line];
  if (!/\p{L}{2}/u.test(text) || CAPTION.test(text) || isContinuation(text) || /[,;]$|^\p{Ll}/u.test(name))
    return undefined;
  // Several cells make a row of a table, and a page number makes a row of the contents.
  if (/\t|\S {4,}\S/.test(name) || splitPageReference(name)?.isSetApart) return undefined;
  if (hints & Hint.link && index.linkTarget(line) > lastLine) return undefined;

  const look = lookOf(index, line, name || text);
  const isLarge = body.size > 0 && look.size >= SIZE_STEP * body.size;
  const isSmall = look.size > 0 && look.size * SIZE_STEP ** 2 < body.size;
  const isOutdented = look.size === 0 && index.style(line).indent + 2 <= body.indent && index.style(line).indent === 0;
  const isSentence = /\p{Ll}[.:]$/u.test(text) && !isTitleCase(name);
  const isSet = hints & (Hint.bold | Hint.heading) || isLarge;
  const isPlainHeading =
    text.length <= MAX_PLAIN_LENGTH * (isUpperCase(text) ? 2 : 1) &&
    (isOutdented ||
      numbering?.kind ||
      numbering?.number.includes(".") ||
      (isTitleCase(name) && (numbering || isStressed(look) || look.size === 0 || hints & Hint.italic)));
  const inTable =
    hints & (index.hints[line - 1] | index.hints[lastLine + 1]) & Hint.table &&
    !numbering &&
    !isLarge &&
    !isUpperCase(text);
  if (isSentence || inTable || (isSmall && !isUpperCase(text)) || !(isSet || isPlainHeading)) return undefined;
  return { line, lastLine, title: tidy(text), numbering, look, isOutdented };
}

/** The text of the lines from `line` that are set alike, if they are few; a lone number takes the title after it. */
function blockAt(index: LineIndex, line: number): { text: string; lastLine: number } | undefined {
  const { hints } = index;
  let text = index.text(line);
  let next = line + 1;
  for (; next < index.count; next++) {
    const { numbering, name } = parseTitle(text);
    const isLoneNumber =
      numbering !== undefined && name === "" && next === line + 1 && takesTitle(index, line, numbering);
    const goesOn = !(hints[next] & Hint.blockStart) && (hints[next] & TYPE_HINTS) === (hints[line] & TYPE_HINTS);
    if (!isLoneNumber && !goesOn) break;
    const more = index.text(next);
    if (/^[-=_~*\s]+$/.test(more)) return { text, lastLine: next };
    if (next > line + 1 || !isLoneNumber) if (parseTitle(more).numbering?.number.includes(".")) break;
    if (next - line >= MAX_HEADING_LINES || text.length + more.length > MAX_HEADING_LENGTH) return undefined;
    text += ` ${more}`;
  }
  return { text, lastLine: next - 1 };
}

function takesTitle(index: LineIndex, line: number, { kind }: Numbering): boolean {
  const next = line + 1;
  if (index.length[next] > MAX_PLAIN_LENGTH) return false;
  const { sheets } = index;
  if (kind === "") return sheets !== undefined && Math.abs(sheets.place(line).bbox[3] - sheets.place(next).bbox[3]) < 2;
  const text = index.text(next);
  return !parseTitle(text).numbering && ((index.hints[next] & (Hint.bold | Hint.heading)) !== 0 || isTitleCase(text));
}

function isRunningHead({ line, look }: HeadingLine, pages: PageLines): boolean {
  // A chapter's title may be repeated as the running head of its later pages, so only the repeats go.
  return pages.repeats(line, "before") || (pages.repeats(line, "after") && !isStressed(look));
}
