import { type Block, type ByteRange, type Context, type Line, lineText, type Marker, type Page } from "@pagewise/core";

/** Gives the marker's line a block of its own with the role `pageNumber`, or cuts an inline marker out. */
export function markPageNumber(page: Page, { text, offset = -1 }: Marker, context: Context): void {
  const holdsMarker = ({ start = 0, end = 0 }: Partial<ByteRange>): boolean => start <= offset && offset < end;
  const block = page.blocks.find(holdsMarker);
  const line = block?.lines.find(holdsMarker);
  if (!block || !line) return;

  if (withoutSpaces(lineText(line)).length > withoutSpaces(text).length) {
    const span = line.spans.find(holdsMarker);
    if (span && !context.options.keepRunningHeads) span.text = span.text.replace(text, "");
    return;
  }
  const at = block.lines.indexOf(line);
  const pieces: Block[] = [
    ...piece(block, block.lines.slice(0, at)),
    { bbox: block.bbox, lines: [line], start: line.start, end: line.end, role: "pageNumber" },
    ...piece(block, block.lines.slice(at + 1)),
  ];
  page.blocks.splice(page.blocks.indexOf(block), 1, ...pieces);
}

/** Some of a block's lines, as plain lines where they were a table, whose cells still hold the marker. */
export function piece({ table, role, ...block }: Block, lines: Line[]): Block[] {
  if (lines.length === 0) return [];
  return [{ ...block, role: table ? undefined : role, lines, start: lines[0].start, end: lines.at(-1)?.end }];
}

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}
