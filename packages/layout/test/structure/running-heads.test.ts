import type { Block } from "@pagewise/core";
import { describe, expect, test } from "vitest";
import { runningHeads } from "../../src/structure/index.ts";
import { at, flow, merged, PROSE, paragraph, structure, withRole } from "./support.ts";

const NAMES = ["ash", "birch", "cedar", "dogwood", "elm", "fir"];
const document = (count: number, blocksOf: (name: string, page: number) => Block[]) =>
  structure(...NAMES.slice(0, count).map(blocksOf));
const furniture = (...args: Parameters<typeof document>) => withRole(document(...args), "runningHead", "pageNumber");

describe("on paper", () => {
  test("two pages are enough for a head and a number", () => {
    const pages = document(2, (name, i) => [
      at(72, 30, "Harbour survey"),
      paragraph(90, name),
      at(300, 760, `${i + 8}`),
    ]);
    expect(withRole(pages, "runningHead")).toEqual(["Harbour survey", "Harbour survey"]);
    expect(withRole(pages, "pageNumber")).toEqual(["8", "9"]);
  });

  test("heads may alternate, and one may name a chapter of one page", () => {
    const heads = ["Survey", "Tides", "Survey", "Tides", "Survey", "Buoys"];
    expect(furniture(6, (name, i) => [at(72, 30, heads[i]), paragraph(90, name)])).toEqual(heads);
  });

  test("a head that changes on every page goes with the number beside it", () => {
    const found = furniture(2, (name, i) => [at(72, 30, name), at(500, 30, `${i + 1}`), paragraph(90, name)]);
    expect(found).toEqual(["ash", "1", "birch", "2"]);
  });

  test("a head may name the chapter, then a section of its own on each page", () => {
    const head = (name: string) => `Chapter 4. Harbour woods: ${name}`;
    expect(furniture(4, (name) => [at(72, 30, head(name)), paragraph(90, name)])).toEqual(NAMES.slice(0, 4).map(head));
  });

  test("a footer is cut out of the block that holds it", () => {
    const pages = document(2, (name) => [merged(paragraph(700, name), at(72, 750, "Draft copy"))]);
    expect(pages[1].blocks.map(({ role, lines }) => [role, lines.length])).toEqual([
      [undefined, 3],
      ["runningHead", 1],
    ]);
  });

  test("a repeated slide title is content", () => {
    expect(furniture(4, (name) => [at(72, 30, "Results", { size: 20 }), paragraph(90, name)])).toEqual([]);
  });

  test("a heading stays where it first appears", () => {
    const pages = document(3, (name) => [at(72, 70, "Glossary", { bold: true }), paragraph(100, name)]);
    expect(pages.map(({ blocks }) => blocks[0].role)).toEqual(["heading", "runningHead", "runningHead"]);
  });

  test("headings that count up with the pages are content", () => {
    expect(furniture(4, (name, i) => [at(72, 40, `Chapter ${i + 1}`), paragraph(70, name)])).toEqual([]);
  });

  test("a repeated caption is content", () => {
    expect(furniture(2, (name) => [at(72, 30, "Table 4. Depths"), paragraph(90, name)])).toEqual([]);
  });

  test("a repeated table header is content", () => {
    const header = () => ["Port", "Depth", "Tide", "Wind", "Fee"].map((text, i) => at(72 + 90 * i, 40, text));
    expect(furniture(4, (name) => [...header(), paragraph(60, name)])).toEqual([]);
  });

  test("a bold head in the margin goes from the first page too", () => {
    expect(furniture(2, (name) => [at(72, 30, "Survey", { bold: true }), paragraph(90, name)])).toHaveLength(2);
  });

  test("line numbers beside prose are set aside, and those of a table's rows are not", () => {
    const numbered = (text: string) => () =>
      Array.from({ length: 9 }, (_, i) => merged(at(40, 200 + 12 * i, `${i + 1}`), at(72, 200 + 12 * i, text)));
    expect(furniture(1, numbered(PROSE.toLowerCase()))).toEqual(["1 2 3 4 5 6 7 8 9"]);
    expect(furniture(1, numbered(PROSE))).toEqual([]);
  });

  test("a lone page loses only its number", () => {
    expect(furniture(1, () => [at(72, 30, "Memo"), paragraph(90), at(300, 760, "Page 1 of 1")])).toEqual([
      "Page 1 of 1",
    ]);
  });
});

describe("in markup", () => {
  test("a link atop each page and a counting footer are furniture", () => {
    const link = () => flow("Contents", { url: "#top", bold: true });
    const found = furniture(2, (name, i) => [link(), flow(`${PROSE} ${name}`), flow(`Quay Ltd | ${i + 4}`)]);
    expect(found).toEqual(["Contents", "Quay Ltd | 4", "Contents", "Quay Ltd | 5"]);
  });

  test("speakers and notes that repeat are content", () => {
    expect(furniture(6, (name) => [flow("Mate."), flow(`${PROSE} ${name}`), flow("* Not audited")])).toEqual([]);
  });
});

test("a misspelt option is refused", () => {
  expect(() => runningHeads({ margins: 1 } as never)).toThrow('running-heads has no option "margins"');
});
