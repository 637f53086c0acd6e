import { type ByteRange, firstWhere, isLineEndCode, type LineIndex, type SourceText } from "@pagewise/core";
import { TokenReader } from "./html/token-reader.ts";

/** A source line longer than this is no line to a reader: a whole file may be one. */
const LONGEST_LINE = 4096;

/** The source lines of a range, with newlines for line ends. */
export function rawLines(source: SourceText, index: LineIndex, range: ByteRange): string {
  const text = source.text.slice(lineEdge(source, index, range.start), lineEdge(source, index, range.end));
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

export function withoutAttributes(markup: string): string {
  const tokens = new TokenReader(markup);
  let clean = "";
  let copied = 0;
  for (let position = markup.indexOf("<"); position >= 0; ) {
    const token = tokens.read(position);
    if (token.type === "start" && token.attributes.size > 0) {
      clean += `${markup.slice(copied, token.start)}<${token.name}${token.selfCloses ? "/" : ""}>`;
      copied = token.end;
    }
    position = markup.indexOf("<", token.end);
  }
  return clean + markup.slice(copied);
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
