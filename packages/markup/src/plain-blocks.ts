import { type Block, type ByteRange, firstWhere, Hint, type LineIndex, type SourceText } from "@pagewise/core";
import { BlockWriter, type Look, markupFont } from "./block-writer.ts";

const PLAIN: Look = { font: markupFont(0, false, false, false), url: "", superscript: false, subscript: false };

/** The blocks between blank lines. Those in an EDGAR `<TABLE>` are code, as spaces hold their columns. */
export function plainBlocks(source: SourceText, index: LineIndex, range: ByteRange): Block[] {
  const writer = new BlockWriter();
  const first = firstWhere(index.count, (line) => index.end[line] > range.start);
  for (let line = first; line < index.count && index.start[line] < range.end; line++) {
    if (index.hints[line] & Hint.blockStart) writer.endBlock();
    let text = index.text(line);
    let start = index.start[line];
    let end = index.end[line];
    const indent = start < range.start ? 0 : index.style(line).indent;
    if (start < range.start || end > range.end) {
      const origin = source.positionOf(start);
      const from = Math.max(0, source.positionOf(range.start) - origin);
      const piece = text.slice(from, source.positionOf(range.end) - origin);
      text = piece.trim();
      const position = origin + from + piece.indexOf(text);
      start = source.offsetOf(position);
      end = source.offsetOf(position + text.length);
    }
    if (text === "") continue;
    const block = writer.write(" ".repeat(indent) + text, PLAIN, start, end);
    if (index.hints[line] & Hint.table) block.role = "code";
    writer.endLine();
  }
  return writer.finish();
}
