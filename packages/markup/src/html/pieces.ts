import { type ByteRange, type Font, firstWhere, Hint, type SourceText } from "@pagewise/core";
import { type Look, markupFont } from "../block-writer.ts";
import { type Flow, Gap, type ListItem } from "./flow.ts";
import { Format, SIZE_BITS, sizeOf } from "./format.ts";
import { gapText, hrefOf, runText } from "./run-text.ts";

/** A run, decoded. */
export interface Piece extends ByteRange, Look {
  text: string;
  format: number;
  gap: number;
  /** The spaces before it: its indent if it starts a line. */
  lead: string;
  item: ListItem | undefined;
  /** The table cell that holds it, or -1. */
  cell: number;
}

const FONT_BITS = SIZE_BITS | Hint.bold | Hint.italic | Format.monospace;

/** Decodes the runs within a range, which may cut through the first and the last. */
export function* piecesIn(flow: Flow, source: SourceText, range: ByteRange): Generator<Piece> {
  const { runs } = flow;
  const from = source.positionOf(range.start);
  const to = source.positionOf(range.end);
  const fonts = new Map<number, Font>();
  const first = firstWhere(runs.count, (run) => runs.end.values[run] > from);
  for (let run = first; run < runs.count && runs.start.values[run] < to; run++) {
    const start = Math.max(from, runs.start.values[run]);
    const end = Math.min(to, runs.end.values[run]);
    const text = runText(flow, run, start, end).trim();
    if (text === "") continue;
    const format = runs.format.values[run];
    const gap = runs.gap.values[run];
    const isWhole = start === runs.start.values[run];
    yield {
      text,
      start: source.offsetOf(start),
      end: source.offsetOf(end),
      format,
      gap,
      lead: gap >= Gap.line ? " ".repeat(isWhole ? (runs.spaces.get(run) ?? 0) : 0) : gapText(flow, run),
      item: isWhole ? runs.items.get(run) : undefined,
      cell: runs.cell.values[run],
      font: fontOf(format, fonts),
      url: format & Format.anchor && !(format & Hint.link) ? hrefOf(flow, run) : "",
      superscript: (format & Format.superscript) !== 0,
      subscript: (format & Format.subscript) !== 0,
    };
  }
}

export function isGlued({ gap, lead }: Piece): boolean {
  return gap === Gap.none && lead === "";
}

function fontOf(format: number, fonts: Map<number, Font>): Font {
  let font = fonts.get(format & FONT_BITS);
  if (!font) {
    const has = (bit: number): boolean => (format & bit) !== 0;
    font = markupFont(sizeOf(format), has(Hint.bold), has(Hint.italic), has(Format.monospace));
    fonts.set(format & FONT_BITS, font);
  }
  return font;
}
