import {
  type Box,
  type Break,
  centreX,
  Hint,
  type Line,
  type LineIndex,
  lineText,
  type Page,
  type Reference,
} from "@pagewise/core";
import { edgePlaces } from "./edges.ts";

/** How far a centred line's middle may lie from the page's, in em. */
const CENTRE_SLACK = 1;
/** A line wider than this share of the page is body text, even though it is in the middle. */
const MAX_CENTRED_WIDTH = 0.65;
const INNER_LINK = /^#page-(\d+)-(\d+)$/;

export interface SheetLine {
  text: string;
  bbox: Box;
  hints: number;
  size: number;
  /** Where the line's first link inside the file leads: a page, and a reference on it. */
  link?: [page: number, idx: number];
}

/** What the line index needs of one physical page. Plain data, so it can cross threads. */
export interface SheetLines {
  page: number;
  width: number;
  height: number;
  lines: SheetLine[];
  refs: Reference[];
}

/** A page's non-blank lines in block order: all of them, or only those along its edges. */
export function sheetLines(page: Page, extent: "edges" | "all"): SheetLines {
  let lines = page.blocks.flatMap((block) => block.lines);
  if (extent === "edges") {
    const places = edgePlaces(lines.map((line) => line.bbox));
    lines = lines.filter((_, at) => places[at] !== undefined);
  }
  const blockStarts = new Set(page.blocks.map((block) => block.lines[0]));
  return {
    page: page.page,
    width: page.width,
    height: page.height,
    lines: lines.map((line) => describeLine(line, blockStarts.has(line), page.width)).filter((line) => line.text),
    refs: extent === "all" ? page.refs : [],
  };
}

function describeLine(line: Line, startsBlock: boolean, pageWidth: number): SheetLine {
  const spans = line.spans.filter((span) => span.text.trim() !== "");
  let longest = spans[0];
  for (const span of spans) if (span.text.length > longest.text.length) longest = span;
  const size = longest?.font.size ?? 0;
  const { bbox } = line;
  const centred =
    Math.abs(centreX(bbox) - pageWidth / 2) <= CENTRE_SLACK * size && bbox[2] - bbox[0] < MAX_CENTRED_WIDTH * pageWidth;
  const link = INNER_LINK.exec(spans.find((span) => span.url.startsWith("#page-"))?.url ?? "");
  const hints =
    (startsBlock ? Hint.blockStart : 0) |
    (spans.every((span) => span.font.bold) ? Hint.bold : 0) |
    (spans.every((span) => span.font.italic) ? Hint.italic : 0) |
    (centred ? Hint.centred : 0) |
    (link ? Hint.link : 0);
  const described: SheetLine = { text: lineText(line).replaceAll("\u00a0", " ").trim(), bbox, hints, size };
  if (link) described.link = [Number(link[1]), Number(link[2])];
  return described;
}

/** The line index of a document of physical pages. `sheets` has every page, in order. */
export function indexSheets(sheets: readonly SheetLines[], declaredLabels: readonly string[] | null): LineIndex {
  const lines = sheets.flatMap((sheet) => sheet.lines);
  const count = lines.length;
  const hints = Uint16Array.from(lines, (line) => line.hints);
  const pageOf = new Int32Array(count);
  const breaks: Break[] = [];
  let first = 0;
  const firstLines = sheets.map((sheet, page) => {
    const line = first;
    first += sheet.lines.length;
    pageOf.fill(page, line, first);
    if (line < first) hints[line] |= Hint.pageBreak | Hint.blockStart;
    if (page > 0) breaks.push({ line, offset: line, hint: Hint.pageBreak });
    return line;
  });
  return {
    count,
    range: { start: 0, end: count },
    start: Int32Array.from(lines, (_, line) => line),
    end: Int32Array.from(lines, (_, line) => line + 1),
    length: Int32Array.from(lines, (line) => line.text.length),
    hints,
    breaks,
    text: (line) => lines[line].text,
    offsetAt: (line) => line,
    search: (pattern) => lines.flatMap(({ text }, line) => (text.search(pattern) >= 0 ? [line] : [])),
    style: (line) => ({ size: lines[line].size, headingLevel: 0, indent: 0 }),
    linkTarget(line) {
      const [page, idx] = lines[line].link ?? [-1, -1];
      const within = sheets[page] ? lineAtReference(sheets[page], idx) : -1;
      return within < 0 ? -1 : firstLines[page] + within;
    },
    sheets: {
      sizes: sheets.map(({ width, height }) => ({ width, height })),
      declaredLabels,
      place: (line) => ({ page: pageOf[line], bbox: lines[line].bbox }),
    },
  };
}

/** The highest line below and to the right of a link's target, or else the page's first; -1 on an empty page. */
function lineAtReference({ lines, refs }: SheetLines, idx: number): number {
  const [x, y] = refs.find((reference) => reference.idx === idx)?.coord ?? [0, 0];
  let best = -1;
  lines.forEach(({ bbox, size }, line) => {
    if (bbox[3] <= y || bbox[2] <= x) return;
    if (best < 0 || bbox[1] < lines[best].bbox[1] - size / 2) best = line;
  });
  return best < 0 && lines.length > 0 ? 0 : best;
}
