import { type Block, boxAround, createContext, type Line, lineText, NO_BOX, type Page, type Tag } from "@pagewise/core";
import { renumber } from "../../src/segment/renumber.ts";
import { structurePlugins } from "../../src/structure/index.ts";

export interface Type {
  size?: number;
  bold?: boolean;
  italic?: boolean;
  monospace?: boolean;
  url?: string;
  rotation?: number;
  tag?: Tag;
}

export const PROSE = "The survey boat left the harbour at dawn and sounded the whole channel";

function lineOf(text: string, bbox: Line["bbox"], type: Type): Line {
  const { size = 10, bold = false, italic = false, monospace = false, url = "", rotation = 0, tag } = type;
  const font = {
    name: `Serif${bold ? "-Bold" : ""}`,
    size,
    weight: bold ? 700 : 400,
    flags: 0,
    bold,
    italic,
    monospace,
  };
  const span = { text: `${text}\n`, bbox, font, url, rotation, charStartIdx: 0, charEndIdx: 0 };
  return { bbox, spans: [{ ...span, superscript: false, subscript: false }], tag };
}

/** A block on paper. Characters are half an em wide, and leading spaces indent a line. */
export function at(x: number, y: number, content: string | string[], type: Type = {}): Block {
  const { size = 10 } = type;
  const lines = [content].flat().map((text, i) => {
    const [left, top] = [x + (text.search(/\S/) * size) / 2, y + 1.2 * size * i];
    return lineOf(text.trim(), [left, top, left + (text.trim().length * size) / 2, top + size], type);
  });
  return { bbox: boxAround(lines), lines };
}

/** A closed paragraph of three lines. */
export function paragraph(y: number, seed = ""): Block {
  return at(72, y, [PROSE + seed, `${seed}${PROSE.toLowerCase()}`, `before noon${seed}.`]);
}

/** A block of markup or, by default, of plain text. */
export function flow(content: string | string[], type: Type = {}): Block {
  const lines = [content].flat().map((text) => ({ ...lineOf(text, NO_BOX, { size: 0, ...type }), start: 0, end: 0 }));
  return { bbox: NO_BOX, lines, start: 0, end: 0 };
}

export function merged(...blocks: Block[]): Block {
  const lines = blocks.flatMap((block) => block.lines);
  return { ...blocks[0], bbox: boxAround(lines), lines };
}

/** Runs all the structure passes as the pipeline does. */
export function structure(...contents: Block[][]): Page[] {
  return structureOn([0, 0, 600, 800], ...contents);
}

export function structureOn(bbox: Page["bbox"], ...contents: Block[][]): Page[] {
  const pages = contents.map((blocks, page): Page => {
    const shared = { page, rotation: 0, blocks, refs: [], flags: [] };
    if (blocks[0]?.start !== undefined) return { ...shared, bbox: NO_BOX, width: 0, height: 0, start: 0, end: 0 };
    return { ...shared, bbox, width: bbox[2], height: bbox[3] };
  });
  for (const { blocks } of pages) renumber(blocks);
  const context = createContext();
  const plugins = structurePlugins.map((factory) => factory());
  for (const page of pages) for (const { pagePass } of plugins) pagePass?.(page, context);
  const passes = plugins.flatMap(({ documentPass }) => documentPass ?? []);
  const decisions = passes.map((pass) => {
    const summaries = pages.map((page) => structuredClone(pass.summarize(page, context)));
    return structuredClone(pass.decide(summaries, context));
  });
  for (const page of pages) for (const [i, pass] of passes.entries()) pass.apply(page, decisions[i], context);
  return pages;
}

/** The text of the blocks with one of the roles, each after its level if it has one. */
export function withRole(pages: Page[], ...roles: Block["role"][]): string[] {
  return pages
    .flatMap((page) => page.blocks)
    .filter((block) => roles.includes(block.role))
    .map(({ level, lines }) => `${level ? `${level}: ` : ""}${lines.map(lineText).join(" ")}`);
}
