import { type Block, type LineIndex, lineText, type TextPart } from "@pagewise/core";
import { expect } from "vitest";
import { type MarkupOptions, openMarkup } from "../src/index.ts";

export async function partOf(input: string | Uint8Array, options?: MarkupOptions) {
  return (await openMarkup(input, options)).parts[0];
}

export async function indexOf(body: string, options?: MarkupOptions) {
  return (await partOf(`<html>${body}`, options)).lineIndex();
}

export async function blocksOf(body: string) {
  const part = await partOf(`<html>${body}`);
  return part.blocks(part.lineIndex().range);
}

export const linesOf = (index: LineIndex) => Array.from({ length: index.count }, (_, line) => index.text(line));

export const textsOf = (blocks: Block[]) => blocks.map((block) => block.lines.map(lineText).join("\n"));

export const wholeText = (part: TextPart) => textsOf(part.blocks(part.lineIndex().range));

const ink = (texts: string[]) => texts.join("").replace(/[\s\u200b-\u200f]/g, "");

/** What must hold of any input. List markers are the only text that blocks add to the index's. */
export function expectSound(part: TextPart) {
  const index = part.lineIndex();
  const lines = linesOf(index);
  lines.forEach((text, line) => {
    expect(text).toMatch(/^\S(?:.*\S)?$/s);
    expect(index.start[line]).toBeGreaterThanOrEqual(line > 0 ? index.end[line - 1] : index.range.start);
    expect(index.end[line]).toBeLessThanOrEqual(index.range.end);
    expect(index.offsetAt(line, 0)).toBe(index.start[line]);
    expect(index.offsetAt(line, text.length - 1)).toBeLessThanOrEqual(index.end[line]);
    expect(index.length[line]).toBeGreaterThanOrEqual(ink([text]).length);
    expect(index.linkTarget(line)).toBeLessThan(index.count);
  });
  const blocks = part.blocks(index.range);
  const spans = blocks.flatMap((block) => block.lines.flatMap((line) => line.spans));
  const withoutMarkers = (text: string) => text.replace(/[•.\da-z]/gi, "");
  expect(withoutMarkers(ink(textsOf(blocks)))).toBe(withoutMarkers(ink(lines)));
  expect(textsOf(blocks).join("")).not.toMatch(/[^\P{Cc}\t\n]/u);
  expect(spans.at(-1)?.charEndIdx ?? -1).toBe(spans.flatMap((span) => [...span.text]).length - 1);
  const cut = index.count > 0 ? index.start[index.count >> 1] : index.range.end;
  const halves = [
    { start: index.range.start, end: cut },
    { start: cut, end: index.range.end },
  ];
  expect(ink(halves.flatMap((half) => textsOf(part.blocks(half))))).toBe(ink(textsOf(blocks)));
  for (const { table } of blocks) {
    const taken = new Set<string>();
    for (const { row, column, rowSpan, columnSpan } of table?.cells ?? []) {
      expect(Math.min(rowSpan, columnSpan)).toBeGreaterThan(0);
      expect(row + rowSpan).toBeLessThanOrEqual(table?.rows ?? 0);
      expect(column + columnSpan).toBeLessThanOrEqual(table?.columns ?? 0);
      expect(taken.has(`${row} ${column}`)).toBe(false);
      taken.add(`${row} ${column}`);
    }
  }
}
