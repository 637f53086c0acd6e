import {
  type Block,
  boxAround,
  type Context,
  firstWhere,
  type GlyphBuffer,
  type GlyphPage,
  type Line,
  type Plugin,
  type Tag,
  type TagRun,
  withDefaults,
} from "@pagewise/core";
import { readsRightToLeft, toLogicalOrder, visualOrder } from "./bidi.ts";
import { Characters } from "./characters.ts";
import { findLines, type GlyphLine } from "./glyph-lines.ts";
import { LinkIndex } from "./links.ts";
import { groupLines, PARAGRAPH_DEFAULTS, type ParagraphOptions } from "./paragraphs.ts";
import { type RejoinOptions, rejoinLines } from "./rejoin.ts";
import { type ScriptOptions, type SpanSource, spansOf } from "./spans.ts";
import { isSpace, NEWLINE, SOFT_HYPHEN } from "./units.ts";
import { isPrinted, type WordOptions, wordsOf, writeIndent, writeWords } from "./words.ts";

export interface SegmenterOptions extends RejoinOptions, WordOptions, ScriptOptions, ParagraphOptions {}

const DEFAULTS: SegmenterOptions = {
  wordGap: 0.14,
  ideographGap: 0.8,
  lineGap: 1.05,
  stretchedGap: 3,
  backStep: 0.9,
  baselineShift: 0.6,
  scriptSize: 0.9,
  superscriptRise: 0.15,
  subscriptDrop: 0.08,
  ...PARAGRAPH_DEFAULTS,
};

/** Turns glyphs into spans, lines and paragraph-like blocks, in the file's own order. */
export function segmenter(options?: Partial<SegmenterOptions>): Plugin {
  const settings = withDefaults("segmenter", DEFAULTS, options);
  return { name: "segmenter", segmenter: (page, context) => segmentPage(page, context, settings) };
}

const FILE_ORDER: readonly number[] = [];

/** Reused from page to page; nothing in a result points into it. */
let sharedCharacters: Characters | undefined;

export function segmentPage(page: GlyphPage, context: Context, options: SegmenterOptions = DEFAULTS): Block[] {
  const { glyphs } = page;
  const glyphLines = rejoinLines(findLines(glyphs, options), glyphs, options);
  sharedCharacters ??= new Characters();
  const characters = sharedCharacters;
  // Each glyph brings at most one space or newline, and a space may also indent the next line.
  characters.reset(3 * glyphs.count);
  const ends = writeLines(characters, glyphs, glyphLines, options);
  const text = characters.text(0, characters.count);
  const source: SpanSource = {
    glyphs,
    characters,
    text,
    hasSurrogates: /[\udc00-\udfff]/.test(text),
    links: page.links.length > 0 ? new LinkIndex(page.links, page.height) : undefined,
    keepChars: context.options.keepChars === true,
    charIdx: 0,
  };
  return groupLines(linesOf(source, glyphLines, ends, page, context, options), options);
}

function linesOf(
  source: SpanSource,
  glyphLines: readonly GlyphLine[],
  ends: readonly number[],
  page: GlyphPage,
  context: Context,
  options: ScriptOptions,
): Line[] {
  const { glyphs, characters } = source;
  const wantsWords = context.wants.has("words");
  const lines: Line[] = [];
  for (let i = 0, start = 0; i < glyphLines.length; start = ends[i++]) {
    if (ends[i] === start) continue;
    const glyphLine = glyphLines[i];
    const spans = spansOf(source, glyphLine, start, ends[i], options);
    // Every line has every field, so that the code that reads lines sees one shape.
    lines.push({
      bbox: boxAround(spans),
      spans,
      hyphen: context.options.keepHyphens ? undefined : softHyphenOf(glyphs, glyphLine),
      vertical: glyphs.styles[glyphs.style[glyphLine.start]].vertical || undefined,
      tag: page.tags && tagOf(page.tags, glyphLine),
      words: wantsWords ? wordsOf(characters, start, ends[i], glyphLine) : undefined,
    });
  }
  return lines;
}

/** Writes the page's text, and returns where each line ends in it. */
function writeLines(out: Characters, glyphs: GlyphBuffer, lines: readonly GlyphLine[], options: WordOptions): number[] {
  const pageIsRightToLeft = lines.some((line) => line.rightToLeft) && readsRightToLeft(glyphs);
  const ends: number[] = [];
  for (const line of lines) {
    const start = out.count;
    if (line.rightToLeft) writeRightToLeft(out, glyphs, line, pageIsRightToLeft, options);
    else {
      writeIndent(out, glyphs, line);
      writeWords(out, glyphs, line, line.shuffled ? visualOrder(glyphs, line) : FILE_ORDER, options);
    }
    if (out.count > start) {
      const last = out.count - 1;
      const low = out.low[last];
      const high = out.high[last];
      const edge = low < out.low[start] ? low : high;
      out.push(NEWLINE, out.glyph[last], edge, edge);
    }
    ends.push(out.count);
  }
  return ends;
}

function writeRightToLeft(
  out: Characters,
  glyphs: GlyphBuffer,
  line: GlyphLine,
  pageIsRightToLeft: boolean,
  options: WordOptions,
): void {
  const start = out.count;
  writeWords(out, glyphs, line, visualOrder(glyphs, line), options);
  if (out.count > start) toLogicalOrder(out, start, glyphs, pageIsRightToLeft);
}

function softHyphenOf(glyphs: GlyphBuffer, { start, end }: GlyphLine): Line["hyphen"] {
  let last = end - 1;
  while (isSpace(glyphs.unit[last])) last--;
  if (last === start || isSpace(glyphs.unit[last - 1]) || glyphs.unit[last] !== SOFT_HYPHEN) return undefined;
  return isPrinted(glyphs, last) ? "break" : "soft";
}

/** A line has the tag of its middle glyph, as a list's label or a footnote's mark may have another. */
function tagOf(tags: readonly TagRun[], { start, end }: GlyphLine): Tag | undefined {
  const glyph = (start + end - 1) >> 1;
  const started = firstWhere(tags.length, (at) => tags[at].start > glyph);
  return started > 0 ? tags[started - 1].tag : undefined;
}
