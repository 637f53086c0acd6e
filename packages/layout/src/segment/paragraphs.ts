import {
  type Block,
  type Box,
  boxAround,
  createBlock,
  isLowerCase,
  type Line,
  listMarker,
  mainSpan,
  type Span,
  settleShape,
} from "@pagewise/core";
import { lineAngle, runsRightToLeft, uprightBox } from "./frame.ts";

export interface ParagraphOptions {
  /** Space between lines, in em beyond the page's usual leading, that starts a paragraph. */
  paragraphGap: number;
  /** An indent of at least this many em starts a paragraph. */
  indent: number;
  /** A change of font size by more than this share starts a paragraph. */
  sizeChange: number;
}

export const PARAGRAPH_DEFAULTS: ParagraphOptions = { paragraphGap: 0.3, indent: 0.7, sizeChange: 0.08 };

/** Lines that follow each other at one height, measured upright, and mirrored on a right-to-left page. */
interface Row {
  first: number;
  end: number;
  angle: number;
  left: number;
  right: number;
  /** Of the main span, so that scripts and large symbols do not move it. */
  middle: number;
  size: number;
  bold: boolean;
  /** Its first line, and the span that holds most of that. */
  line: Line;
  main: Span;
  /** The text of its first span and of its last. */
  opening: string;
  closing: string;
  /** From the row above, in em; infinite if this row does not lie under it. */
  step: number;
}

settleShape({
  first: 0,
  end: 0,
  angle: 0,
  left: 0.5,
  right: 0.5,
  middle: 0.5,
  size: 0.5,
  bold: false,
  line: {},
  main: {},
  opening: "",
  closing: "",
  step: 0.5,
});

/** Steps between baselines, in em: the least for a new row, and the most for single and double spacing. */
const NEW_ROW = 0.6;
const SINGLE_SPACING = 1.45;
const DOUBLE_SPACING = 2.6;
/** A drop capital differs by more than this share from the row beside it. */
const ROW_SIZE_CHANGE = 0.44;
/** Edges within this many em of each other are aligned. */
const ALIGNED = 0.35;
/** A line that ends this many em short of its neighbours had room for another word. */
const SHORT_LINE = 1.5;
/** An indent deeper than this many em is a different margin. */
const DEEPEST_INDENT = 8;

/** After a full stop, this many em of room before a long line show that the paragraph ended. */
const LAST_LINE = 7;
/** Sizes in the text layer of a scan are guesses, and may differ by this much more. */
const SCAN_SIZE_SLACK = 3;
const SENTENCE_END = /[.!?:。！？]["'”’)]?\n$/;
const LONGEST_LIST_LETTERS = 3;

/** Groups lines, in the order given, into paragraph-like blocks. */
export function groupLines(lines: readonly Line[], options: ParagraphOptions = PARAGRAPH_DEFAULTS): Block[] {
  const rows = rowsOf(lines);
  const blocks: Block[] = [];
  let opening = 0;
  for (let i = 1; i <= rows.length; i++) {
    if (i < rows.length && !startsParagraph(rows, i, opening, options)) continue;
    const members = lines.slice(rows[opening].first, rows[i - 1].end);
    blocks.push(createBlock(boxAround(members), members));
    opening = i;
  }
  return blocks;
}

function rowsOf(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
  const sign = runsRightToLeft(lines) ? -1 : 1;
  let row: Row | undefined;
  for (let i = 0; i < lines.length; i++) {
    const next = rowOf(lines[i], i, sign);
    if (row !== undefined && row.angle === next.angle) {
      const step = (next.middle - row.middle) / Math.min(row.size, next.size);
      if (Math.abs(step) < NEW_ROW && !changesSize(row, next, ROW_SIZE_CHANGE)) {
        row.end = next.end;
        // A line number that is added in the margin is no indent.
        if (next.right - next.left > SHORT_LINE * next.size) row.left = Math.min(row.left, next.left);
        row.closing = next.closing;
        row.right = Math.max(row.right, next.right);
        row.bold &&= next.bold;
        continue;
      }
      if (step > 0) next.step = step;
    }
    rows.push(next);
    row = next;
  }
  return rows;
}

function rowOf(line: Line, index: number, sign: number): Row {
  const angle = lineAngle(line);
  const main = mainSpan(line);
  const box: Box = uprightBox(line.bbox, angle);
  const mainBox = uprightBox(main.bbox, angle);
  return {
    first: index,
    end: index + 1,
    angle,
    left: Math.min(sign * box[0], sign * box[2]),
    right: Math.max(sign * box[0], sign * box[2]),
    middle: (mainBox[1] + mainBox[3]) / 2,
    size: main.font.size,
    bold: main.font.bold && line.spans.every((span) => span.font.bold || span.text.length <= 2),
    line,
    main,
    opening: line.spans[0].text,
    closing: line.spans[line.spans.length - 1].text,
    step: Number.POSITIVE_INFINITY,
  };
}

function startsParagraph(rows: readonly Row[], at: number, opening: number, options: ParagraphOptions): boolean {
  const above = rows[at - 1];
  const row = rows[at];
  if (row.step > DOUBLE_SPACING || row.left > above.right || row.right < above.left) return true;
  if (changesSize(above, row, options.sizeChange * (row.main.invisible ? SCAN_SIZE_SLACK : 1))) return true;
  if (row.step > 1 + options.paragraphGap && row.step > usualStep(rows, at) + options.paragraphGap) return true;
  const below = at + 1 < rows.length && rows[at + 1].step <= row.step + options.paragraphGap ? rows[at + 1] : row;
  const room = (Math.max(row.right, below.right) - above.right) / row.size;
  if (room > LAST_LINE && endsParagraph(above, row)) return true;
  if (row.main.font !== above.main.font && isSubheading(row, above, below)) return true;
  // A bold phrase may fill a line inside a paragraph; a heading ends short, or follows a line that does.
  const changesWeight =
    row.bold !== above.bold && (room > SHORT_LINE || above.bold || above.right - row.right > SHORT_LINE * row.size);
  if (!changesWeight && !isIndented(above, row, below, at - 1 === opening, options)) return false;
  if (!changesWeight && row.left > above.left && room < LAST_LINE && hangsFromMarker(above, row)) return false;
  // A sentence that runs on outweighs both: it hangs under a bullet, or flows round a picture.
  return room > LAST_LINE || SENTENCE_END.test(above.closing) || !opensInLowerCase(row.opening);
}

/** Whether a short line closes a paragraph that neither space nor an indent sets off from the next. */
function endsParagraph(above: Row, row: Row): boolean {
  if (row.main.font.monospace || above.end - above.first > 1 || row.end - row.first > 1) return false;
  return (
    row.right - row.left > 3 * LAST_LINE * row.size &&
    SENTENCE_END.test(above.closing) &&
    !opensInLowerCase(row.opening)
  );
}

/** A short line in a font of its own, between two sentences in the font of the text. */
function isSubheading(row: Row, above: Row, below: Row): boolean {
  if (row.line.spans.length > 1 || row.main.font.monospace || below.main.font !== above.main.font) return false;
  return (
    below.right - row.right > SHORT_LINE * row.size &&
    SENTENCE_END.test(above.closing) &&
    !SENTENCE_END.test(row.closing) &&
    !opensInLowerCase(below.opening)
  );
}

/** Whether `row` is the rest of a list item that is set close under the item before it. */
function hangsFromMarker(above: Row, row: Row): boolean {
  if (above.size !== row.size || SENTENCE_END.test(above.closing)) return false;
  return listMarker(above.line) !== undefined && !listMarker(row.line);
}

/** Whether the text opens with a lower-case word, which "a" and a list's "ii)" are not. */
function opensInLowerCase(text: string): boolean {
  let length = 0;
  while (length < text.length && length <= LONGEST_LIST_LETTERS && isLowerCase(text.charCodeAt(length))) length++;
  return length > LONGEST_LIST_LETTERS || (length > 1 && text[length] !== "." && text[length] !== ")");
}

function changesSize(a: Row, b: Row, share: number): boolean {
  return Math.abs(a.size - b.size) > share * Math.max(a.size, b.size);
}

/** The leading around a row: the least step among its neighbours of the same size. */
function usualStep(rows: readonly Row[], at: number): number {
  let least = Number.POSITIVE_INFINITY;
  let alike = 0;
  for (let i = Math.max(1, at - 2); i <= at + 2 && i < rows.length; i++) {
    const { step, size } = rows[i];
    if (i === at || step < 1 || size !== rows[at].size || size !== rows[i - 1].size) continue;
    if (step < least) least = step;
    if (Math.abs(step - rows[at].step) < 0.1) alike++;
  }
  // Wide leading is believed only where it repeats.
  return least <= SINGLE_SPACING || alike > 0 ? least : SINGLE_SPACING;
}

function isIndented(above: Row, row: Row, below: Row, aboveOpens: boolean, options: ParagraphOptions): boolean {
  const em = row.size;
  const indent = (row.left - above.left) / em;
  if (Math.abs(indent) < options.indent || Math.abs(indent) > DEEPEST_INDENT) return false;
  const shortfall = (above.right - row.right) / em;
  if (Math.abs(indent - shortfall) < 2 * ALIGNED) return false; // centred
  // Stepping out is usual after a paragraph's first line; later it opens the next hanging item.
  if (indent < 0) return !aboveOpens;
  if (!aboveOpens) return true;
  // After a single line: a hanging indent, unless that line ended short or the text steps out again.
  return shortfall < -DEEPEST_INDENT / 2 && row.left - below.left > options.indent * em;
}
