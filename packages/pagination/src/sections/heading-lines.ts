import { centreY, Hint, type LineIndex, type SectionEvidence } from "@pagewise/core";
import { splitPageReference } from "./contents/page-reference.ts";
import { isStressed, type Look, lookOf, SIZE_STEP } from "./look.ts";
import { PageLines } from "./page-lines.ts";
import {
  beforeRunIn,
  isContinuation,
  isSentence,
  isTitleCase,
  isUpperCase,
  keyOf,
  type Numbering,
  parseTitle,
  tidy,
} from "./titles.ts";

const MAX_HEADING_LENGTH = 170;
const MAX_HEADING_LINES = 3;
/** With nothing but its case or number to show for it, a heading is no longer than this. */
const MAX_PLAIN_LENGTH = 80;
const MIN_PLAIN_LENGTH = 4;
/** A line this much shorter than the next did not wrap into it. */
const SHORT_LINE = 0.75;
/** The type of the running text is judged from about this many lines. */
const BODY_SAMPLE = 400;
const TYPE_HINTS = Hint.bold | Hint.italic | Hint.heading;
/** The letters of a formula make none. */
const HAS_WORD = /\p{L}{4}|\p{Lo}{2}|^(?:[\d.]+\s+)?\p{L}{3}$/u;
const UNDERLINE = /^([-=_~*^+#])\1{2}[-=_~*^+#\s]*$/;
/** Captions, signatures, asides, bullets, page numbers and addresses. */
const NO_HEADING =
  /^(?:(?:figure|fig\.|table|chart)\s*[A-Z]?[\d.-]*\d|\/s\/|[.([•·*●○■▪]|page\s+\d)|@|:\/\/|\d{3}-\d{4}|[=|{}]/i;

/** Bylines, the signers of a report and a board's advice are often set like the headings around them. */
const SIGN_OFF =
  /^by (?:order of|the)\b|^(?:members of|submitted by) the .*committee$|^respectfully|\b(?:recommends|urges? you)\b/i;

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
  let lastClause: HeadingLine | undefined;
  for (let line = 0; line < index.count; line++) {
    if (index.length[line] > MAX_HEADING_LENGTH || !opensBlock(index, line)) continue;
    const heading = readHeading(index, line, body) ?? (lastClause && readNextClause(index, line, lastClause));
    if (!heading || isRunningHead(heading, index, pages)) continue;
    headings.push(heading);
    if (heading.numbering?.digits && !heading.numbering.number.includes(".")) lastClause = heading;
    line = heading.lastLine;
  }
  return withoutLists(headings);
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
  if (hints[line] & Hint.blockStart) return true;
  // A paragraph's last line may hold only the end of a bold phrase.
  return (hints[line] & ~hints[line - 1] & Hint.bold) !== 0 && !/\p{L}-$/u.test(line > 0 ? index.text(line - 1) : "");
}

function readHeading(index: LineIndex, line: number, body: BodyText): HeadingLine | undefined {
  const block = blockAt(index, line);
  if (!block) return undefined;
  const { text, lastLine } = block;
  const { numbering, name } = parseTitle(text);
  const leadsAway = index.hints[line] & Hint.link && (index.linkTarget(line) > lastLine || /contents$/i.test(text));
  if (leadsAway || !readsAsTitle(text, name)) return undefined;
  const look = lookOf(
    index,
    line,
    name === "" || (lastLine > line && isUpperCase(index.text(line))) ? index.text(line) : name,
  );
  if (block.isUnderlined) look.traits |= Hint.underlined;
  const isOutdented = body.indent > 1 && index.style(line).indent === 0;
  const heading = { line, lastLine, title: tidy(text), numbering, look, isOutdented };
  return isSetAsHeading(heading, name, index, body) ? heading : undefined;
}

/** A title that runs into its paragraph is a heading where it goes on counting from one, as in a contract. */
function readNextClause(index: LineIndex, line: number, last: HeadingLine): HeadingLine | undefined {
  const text = index.text(line);
  const { numbering, name } = parseTitle(text);
  if (!numbering?.digits || numbering.kind !== last.numbering?.kind) return undefined;
  if (Number(numbering.number) !== Number(last.numbering.number) + 1) return undefined;
  const lead = beforeRunIn(name);
  if (lead === name || !isTitleCase(lead) || isUpperCase(lead) !== isUpperCase(parseTitle(last.title).name))
    return undefined;
  return { ...last, line, lastLine: line, title: tidy(text.slice(0, text.length - name.length) + lead), numbering };
}

function readsAsTitle(text: string, name: string): boolean {
  const isProse = /[,;]$|^\p{Ll}/u.test(text) || /^\p{Ll}+ \p{Ll}+ \p{Ll}/u.test(name) || isSentence(name);
  // Several cells make a row of a table, and a page number makes a row of the contents.
  const isRow = /\t|\S {4,}\S/.test(name) || splitPageReference(name)?.isSetApart;
  return (
    HAS_WORD.test(text) && !isProse && !isRow && !NO_HEADING.test(text) && !SIGN_OFF.test(text) && !isContinuation(text)
  );
}

function isSetAsHeading(heading: HeadingLine, name: string, index: LineIndex, body: BodyText): boolean {
  const { line, lastLine, title, numbering, look, isOutdented } = heading;
  const { hints } = index;
  const inCapitals = isUpperCase(title);
  if (body.size > 0 && look.size >= SIZE_STEP * body.size) return true;
  const isSmall = look.size > 0 && look.size * SIZE_STEP ** 2 < body.size && !numbering;
  const isCell = hints[line] & (hints[line - 1] | hints[lastLine + 1]) & Hint.table && !numbering;
  if ((isSmall || isCell) && !inCapitals) return false;
  if (!numbering && title.length < MIN_PLAIN_LENGTH && !(hints[line] & Hint.bold) && !isOutdented && body.size > 0)
    return false;
  if (hints[line] & (Hint.bold | Hint.heading) || (numbering && look.traits & Hint.underlined)) return true;
  if (numbering?.kind) return isOutdented || isTitleCase(title);
  if (title.length > MAX_PLAIN_LENGTH && !inCapitals) return false;
  if (isOutdented || numbering?.number.includes(".")) return true;
  // Plain text has no type to set a heading in.
  const isMarked = numbering !== undefined || isStressed(look) || (hints[line] & Hint.italic) !== 0 || body.size === 0;
  return isMarked && isTitleCase(name) && (inCapitals || !name.endsWith("."));
}

/** The text of the lines from `line` that are set alike, if they are few; a lone number takes the title after it. */
function blockAt(
  index: LineIndex,
  line: number,
): { text: string; lastLine: number; isUnderlined: boolean } | undefined {
  const { hints } = index;
  const first = index.text(line);
  const { numbering, name } = parseTitle(first);
  let [text, next] = [first, line + 1];
  if (numbering && name === "" && next < index.count && takesTitle(index, line, numbering))
    text += ` ${index.text(next++)}`;
  for (; next < index.count && !(hints[next] & Hint.blockStart); next++) {
    if ((hints[next] & TYPE_HINTS) !== (hints[next - 1] & TYPE_HINTS)) break;

    const more = index.text(next);
    if (UNDERLINE.test(more)) return { text, lastLine: next, isUnderlined: true };
    if (isFormallyNumbered(parseTitle(more).numbering)) break;
    // A short heading may have its paragraph directly below it.
    const standsAlone = text.length < SHORT_LINE * more.length || (isUpperCase(text) && !isUpperCase(more));
    const isHeading = isUpperCase(text) || isFormallyNumbered(numbering) || (numbering && isTitleCase(text));
    if (standsAlone && isHeading && more.length > MAX_PLAIN_LENGTH / 2 && !isTitleCase(more)) break;
    if (next - line >= MAX_HEADING_LINES || text.length + more.length > MAX_HEADING_LENGTH) return undefined;
    text += ` ${more}`;
  }
  return { text, lastLine: next - 1, isUnderlined: false };
}

/** As `Item 2` and `3.1` are, and the points of a list are not. */
function isFormallyNumbered(numbering: Numbering | undefined): boolean {
  return numbering !== undefined && (numbering.kind !== "" || numbering.number.includes("."));
}

/** Without the rows of contents that give no pages: headings on consecutive lines that all come again. */
function withoutLists(headings: readonly HeadingLine[]): HeadingLine[] {
  const keys = headings.map(({ title }) => keyOf(title));
  const lastAt = new Map(keys.map((key, at) => [key, at]));
  const isListed = (at: number): boolean =>
    Number(lastAt.get(keys[at])) > at + 1 && headings[at].lastLine + 1 === headings[at + 1].line;
  const isInList = (at: number): boolean =>
    headings[at].numbering !== undefined &&
    [at - 2, at - 1, at].some((from) => from >= 0 && isListed(from) && isListed(from + 1));
  return headings.filter((_, at) => !(isInList(at) && Number(lastAt.get(keys[at])) > at));
}

function takesTitle(index: LineIndex, line: number, { kind }: Numbering): boolean {
  const next = line + 1;
  if (index.length[next] > MAX_PLAIN_LENGTH) return false;
  const { sheets } = index;
  if (kind === "") return sheets !== undefined && Math.abs(sheets.place(line).bbox[3] - sheets.place(next).bbox[3]) < 2;
  const text = index.text(next);
  return !parseTitle(text).numbering && ((index.hints[next] & (Hint.bold | Hint.heading)) !== 0 || isTitleCase(text));
}

function isRunningHead({ line, look }: HeadingLine, { sheets }: LineIndex, pages: PageLines): boolean {
  const [number, box] = [pages.pages[pages.pageOf(line)]?.marker?.bbox, sheets?.place(line).bbox];
  if (number && box && centreY(box) > number[1] && centreY(box) < number[3]) return true;
  // A chapter's title may be repeated as the running head of its later pages, so only the repeats go.
  return pages.repeats(line, "before") || (pages.repeats(line, "after") && !isStressed(look));
}
