import { type ByteRange, firstWhere, isLineEndCode, type LineIndex, type SourceText } from "@pagewise/core";

/** A source line longer than this is no line to a reader: a whole file may be one. */
const LONGEST_LINE = 4096;
const TAG_WITH_ATTRIBUTES = /<([a-z][\w:.-]*)\s(?:[^<>"']|"[^"<]*"|'[^'<]*'|["'])*?(\/?)>/gi;

/** The source lines of a range, with newlines for line ends. */
export function rawLines(source: SourceText, index: LineIndex, range: ByteRange, cleanXml: boolean): string {
  const text = source.text.slice(lineEdge(source, index, range.start), lineEdge(source, index, range.end));
  const lines = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  return cleanXml ? lines.replace(TAG_WITH_ATTRIBUTES, "<$1$2>") : lines;
}

/** Moves a cut to an edge of its source line, if that takes no visible text to the other side. */
function lineEdge(source: SourceText, index: LineIndex, offset: number): number {
  const { text } = source;
  const position = source.positionOf(offset);
  const next = firstWhere(index.count, (line) => index.end[line] > offset);
  const textAfter = source.positionOf(next < index.count ? index.start[next] : index.range.end);
  const textBefore = source.positionOf(next > 0 ? index.end[next - 1] : index.range.start);
  if (textAfter < position) return position;
  let start = position;
  const first = Math.max(textBefore, position - LONGEST_LINE);
  while (start > first && !isLineEndCode(text.charCodeAt(start - 1))) start--;
  if (start === 0 || isLineEndCode(text.charCodeAt(start - 1))) return start;
  const ending = /\r\n?|\n/.exec(text.slice(position, Math.min(textAfter, position + LONGEST_LINE)));
  return ending ? position + ending.index + ending[0].length : position;
}
