import { type Box, createLine, type Line, type Span } from "@pagewise/core";
import { last } from "../arrays.ts";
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
    spans.push({
      text,
      bbox: clip(span.bbox, bbox, quarterOf(line) % 2),
      rotation: span.rotation,
      charStartIdx,
      charEndIdx: charStartIdx + length - 1,
      font: span.font,
      url: span.url,
      superscript: span.superscript,
      subscript: span.subscript,
      invisible: span.invisible,
      chars: span.chars?.slice(skipped, skipped + length),
    });
  }
  // The newline takes the place of the space after the last word.
  last(spans).text += "\n";
  last(spans).charEndIdx++;
  const own = words.slice(4 * first, 4 * final + 4);
  for (let i = 0; i < own.length; i++) if (i % 4 < 2) own[i] -= start;
  return createLine(bbox, spans, endsLine ? line.hyphen : undefined, {
    vertical: line.vertical,
    tag: line.tag,
    words: own,
  });
}
