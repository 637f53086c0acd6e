import type { Box, Line, Span } from "@pagewise/core";
import { last } from "./lists.ts";
import { boxOfWords, quarterOf } from "./sheet.ts";

function codePoints(text: string): number {
  return /[\uD800-\uDBFF]/.test(text) ? [...text].length : text.length;
}

function clip(box: Box, to: Box, side: number): Box {
  const clipped: Box = [...box];
  clipped[side] = Math.min(Math.max(box[side], to[side]), to[side + 2]);
  clipped[side + 2] = Math.max(Math.min(box[side + 2], to[side + 2]), to[side]);
  return clipped;
}

/** The line's words from `first` to `final` as a line of their own. */
export function sliceLine(line: Line, first: number, final: number): Line {
  const { words = [] } = line;
  const endsLine = 4 * (final + 1) === words.length;
  if (first === 0 && endsLine) return line;
  const start = words[4 * first];
  const end = words[4 * final + 1];
  const bbox = boxOfWords(line, first, final);
  const spans: Span[] = [];
  let offset = 0;
  for (const span of line.spans) {
    if (offset >= end) break;
    const from = Math.max(0, start - offset);
    const text = span.text.slice(from, end - offset);
    offset += span.text.length;
    if (text === "") continue;
    const skipped = codePoints(span.text.slice(0, from));
    const length = codePoints(text);
    const charStartIdx = span.charStartIdx + skipped;
    const part = {
      ...span,
      text,
      bbox: clip(span.bbox, bbox, quarterOf(line) % 2),
      charStartIdx,
      charEndIdx: charStartIdx + length - 1,
    };
    if (span.chars) part.chars = span.chars.slice(skipped, skipped + length);
    spans.push(part);
  }
  // The newline takes the place of the space after the last word.
  last(spans).text += "\n";
  last(spans).charEndIdx++;
  const slice: Line = {
    bbox,
    spans,
    words: words.slice(4 * first, 4 * final + 4).map((value, i) => (i % 4 < 2 ? value - start : value)),
  };
  if (line.tag) slice.tag = line.tag;
  if (line.hyphen && endsLine) slice.hyphen = line.hyphen;
  return slice;
}
