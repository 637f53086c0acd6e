import { type Char, type GlyphBuffer, type GlyphStyle, type Span, settleShape } from "@pagewise/core";
import type { Characters } from "./characters.ts";
import { pageBox } from "./frame.ts";
import type { GlyphLine } from "./glyph-lines.ts";
import type { LinkIndex } from "./links.ts";
import { isLowSurrogate, isSpace } from "./units.ts";

export interface ScriptOptions {
  /** A superscript or subscript is at most this share of the size of its line. */
  scriptSize: number;
  /** How far a superscript stands above the baseline at least, in em. */
  superscriptRise: number;
  /** How far a subscript stands below it at least, in em. */
  subscriptDrop: number;
}

/** What the spans of one page are cut from. */
export interface SpanSource {
  readonly glyphs: GlyphBuffer;
  readonly characters: Characters;
  readonly text: string;
  readonly hasSurrogates: boolean;
  readonly links: LinkIndex | undefined;
  readonly keepChars: boolean;
  /** The index, in code points, of the next character. */
  charIdx: number;
}

/** Characters in one style, on one baseline and under one link; at first without outer spaces. */
interface Run {
  start: number;
  end: number;
  style: GlyphStyle;
  baseline: number;
  url: string;
  /** 1 for a superscript, -1 for a subscript. */
  script: number;
}

settleShape({ start: 0, end: 0, style: {}, baseline: 0.5, url: "", script: 0 });

/** A step off the baseline, in em, that starts a new span even in the same font. */
const SPAN_SHIFT = 0.2;

/** The spans of the line whose characters run from `start` to `end`, its newline included. */
export function spansOf(
  source: SpanSource,
  line: GlyphLine,
  start: number,
  end: number,
  options: ScriptOptions,
): Span[] {
  const first = readRun(source, line, start, end);
  if (first.end >= end - 2 && isSpace(source.characters.unit[first.end])) {
    first.end = end;
    return [spanOf(source, line, first)];
  }
  const runs = [first];
  for (let at = first.end; at < end; ) {
    if (isSpace(source.characters.unit[at])) at++;
    else {
      const run = readRun(source, line, at, end);
      runs.push(run);
      at = run.end;
    }
  }
  markScripts(runs, options);
  shareSpaces(runs, end);
  // `map` would give another kind of array than the one-span case does, and every pass would have to know both.
  const spans = [spanOf(source, line, first)];
  for (let i = 1; i < runs.length; i++) spans.push(spanOf(source, line, runs[i]));
  return spans;
}

function readRun({ glyphs, characters, links }: SpanSource, line: GlyphLine, start: number, limit: number): Run {
  const { unit, glyph } = characters;
  const { x, y, styles } = glyphs;
  const { directionX, directionY } = line;
  const first = glyph[start];
  const styleIndex = glyphs.style[first];
  const style = styles[styleIndex];
  const baseline = y[first] * directionX - x[first] * directionY;
  const url = links === undefined ? "" : urlOf(links, glyphs, first);
  if (line.uniform && (links === undefined || isClearOfLinks(links, line, style))) {
    return { start, end: limit - 1, style, baseline, url, script: 0 };
  }
  const reach = SPAN_SHIFT * style.font.size;
  let end = start + 1;
  for (let at = end; at < limit; at++) {
    if (isSpace(unit[at])) continue;
    const from = glyph[at];
    if (glyphs.joined[from] !== 1) {
      if (glyphs.style[from] !== styleIndex && !looksAlike(styles[glyphs.style[from]], style)) break;
      if (Math.abs(y[from] * directionX - x[from] * directionY - baseline) > reach) break;
      if (links !== undefined && urlOf(links, glyphs, from) !== url) break;
    }
    end = at + 1;
  }
  return { start, end, style, baseline, url, script: 0 };
}

function looksAlike(a: GlyphStyle, b: GlyphStyle): boolean {
  return a.invisible === b.invisible && a.rotation === b.rotation && a.font === b.font;
}

function isClearOfLinks(links: LinkIndex, line: GlyphLine, { ascent, descent }: GlyphStyle): boolean {
  return line.directionX === 1 && links.isClearAt(line.baseline - (ascent - descent) / 2);
}

/** The link over the middle of a glyph. */
function urlOf(links: LinkIndex, glyphs: GlyphBuffer, at: number): string {
  const { directionX, directionY, ascent, descent } = glyphs.styles[glyphs.style[at]];
  const along = glyphs.advance[at] / 2;
  const up = (ascent - descent) / 2;
  const x = glyphs.x[at] + along * directionX + up * directionY;
  return links.urlAt(x, glyphs.y[at] + along * directionY - up * directionX);
}

function markScripts(runs: readonly Run[], options: ScriptOptions): void {
  let base = runs[0];
  for (const run of runs) if (weightOf(run) > weightOf(base)) base = run;
  const em = base.style.font.size;
  for (const run of runs) {
    if (run.style.font.size > options.scriptSize * em) continue;
    const rise = base.baseline - run.baseline;
    if (rise >= options.superscriptRise * em) run.script = 1;
    else if (-rise >= options.subscriptDrop * em) run.script = -1;
  }
}

/** Size counts steeply, so that one letter outweighs its index but a large bullet not its sentence. */
function weightOf(run: Run): number {
  const area = run.style.font.size * run.style.font.size;
  return (run.end - run.start) * area * area;
}

/** Gives the spaces between two runs to the first, unless that would lengthen a link or a script. */
function shareSpaces(runs: readonly Run[], end: number): void {
  for (let i = 1; i < runs.length; i++) {
    const before = runs[i - 1];
    if (before.script !== 0 || (before.url !== "" && runs[i].url === "")) runs[i].start = before.end;
    else before.end = runs[i].start;
  }
  runs[runs.length - 1].end = end;
}

function spanOf(source: SpanSource, line: GlyphLine, run: Run): Span {
  const { low, high } = source.characters;
  const { start, end, style, baseline } = run;
  let from = low[start];
  let to = high[start];
  for (let at = start + 1; at < end; at++) {
    const left = low[at];
    const right = high[at];
    if (left < from) from = left;
    if (right > to) to = right;
  }
  const text = source.text.slice(start, end);
  const codePoints = source.hasSurrogates ? [...text].length : end - start;
  const span: Span = {
    text,
    bbox: pageBox(line, from, baseline - style.ascent, to, baseline + style.descent),
    rotation: style.rotation,
    charStartIdx: source.charIdx,
    charEndIdx: source.charIdx + codePoints - 1,
    font: style.font,
    url: run.url,
    superscript: run.script > 0,
    subscript: run.script < 0,
    invisible: style.invisible || undefined,
    chars: source.keepChars ? charsOf(source, line, run) : undefined,
  };
  source.charIdx += codePoints;
  return span;
}

function charsOf({ characters, text, charIdx }: SpanSource, line: GlyphLine, run: Run): Char[] {
  const { unit, low, high } = characters;
  const { ascent, descent, rotation, font } = run.style;
  const chars: Char[] = [];
  for (let at = run.start; at < run.end; at++) {
    const first = at;
    while (at + 1 < run.end && isLowSurrogate(unit[at + 1])) at++;
    const bbox = pageBox(line, low[first], run.baseline - ascent, high[at], run.baseline + descent);
    chars.push({ char: text.slice(first, at + 1), bbox, rotation, font, charIdx: charIdx + chars.length });
  }
  return chars;
}
