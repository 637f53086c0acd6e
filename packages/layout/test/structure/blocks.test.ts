import type { Block, Box } from "@pagewise/core";
import { describe, expect, test } from "vitest";
import { markLists } from "../../src/structure/index.ts";
import { at, flow, merged, PROSE, paragraph, structure, withRole } from "./support.ts";

describe("lists", () => {
  const items = (...blocks: Block[]) => withRole(structure(blocks), "listItem");

  test("a block is cut at its bullets, which nest by their indent", () => {
    const list = at(72, 200, ["Bring these:", "• rope that is long", "  and dry", "    ◦ thin", "• oars"]);
    expect(items(list)).toEqual(["1: • rope that is long and dry", "2: ◦ thin", "1: • oars"]);
  });

  test("an indented paragraph belongs to the item above it", () => {
    const [page] = structure([at(72, 200, "• rope"), at(82, 220, "Keep it dry."), paragraph(240)]);
    expect(page.blocks.map(({ level }) => level)).toEqual([1, 1, undefined]);
  });

  test("bullets may be drawn", () => {
    const [page] = structure([at(90, 200, ["rope", "oars"])]);
    const figures = [204, 216].map((y): Box => [80, y, 83, y + 3]);
    page.drawings = { rules: [], fills: [], figures };
    markLists(page);
    expect(withRole([page], "listItem")).toEqual(["1: rope", "1: oars"]);
  });

  test("a bullet that is a block of its own joins its text", () => {
    expect(items(at(72, 200, "•"), at(90, 200, "rope"))).toEqual(["1: • rope"]);
  });

  test("an initial, a dash and a number that ends a sentence open no item", () => {
    expect(items(at(72, 200, [`A. ${PROSE}`, `– ${PROSE}`, `12. ${PROSE}`]))).toEqual([]);
  });

  test("letters count with their neighbours, and nest by shape where there are no indents", () => {
    const texts = ["1. the boat;", "a. its hull;", "b. its mast;", "2. the crew."];
    expect(items(...texts.map((text) => flow(text, { size: 10 }))).map((item) => item[0])).toEqual([..."1221"]);
  });
});

describe("code", () => {
  const listings = (...blocks: Block[]) => withRole(structure(blocks), "code");
  const monospace = { monospace: true };

  test("fixed-pitch lines are cut from the prose above them", () => {
    expect(listings(merged(paragraph(200), at(72, 240, ["make", "make test"], monospace)))).toEqual(["make make test"]);
  });

  test("a typewritten page is not code", () => {
    expect(listings(at(72, 200, [PROSE, PROSE], monospace))).toEqual([]);
  });

  test("a fixed-width table is code, and a numbered paragraph is not", () => {
    const table = ["North harbour      12    4", "South harbour       9    2"];
    expect(listings(flow([`1.    ${PROSE}`, `      ${PROSE}`]), flow(table))).toEqual([table.join(" ")]);
  });

  test("a page of preformatted prose is prose, but one of source is code", () => {
    const preformatted = (text: string): Block => ({ ...flow([text, text], monospace), role: "code" });
    expect(listings(preformatted(`${PROSE}. ${PROSE}.`))).toEqual([]);
    expect(listings(preformatted("depth = sound(x); // Slow. Cache it"))).toHaveLength(1);
  });
});

describe("continued paragraphs", () => {
  const flags = (...pages: Block[][]) =>
    structure(...pages).flatMap(({ blocks }) => blocks.map((b) => b.continues === true));
  const open = () => at(72, 600, [PROSE, PROSE]);

  test("go on past a footnote and onto the next page", () => {
    const note = at(72, 640, "See the chart.", { size: 8 });
    expect(flags([open(), note], [at(72, 200, "before noon.")])).toEqual([false, false, true]);
  });

  test("go on after a short line only on the next page", () => {
    const short = () => at(72, 600, [PROSE, "and then"]);
    expect(flags([short()], [at(72, 200, "went home.")])).toEqual([false, true]);
    expect(flags([short(), at(72, 650, "went home.")])).toEqual([false, false]);
  });

  test("may go on with a name atop the next column, unless it is indented", () => {
    expect(flags([open(), at(450, 200, [PROSE, "again."])])).toEqual([false, true]);
    expect(flags([open(), at(450, 200, [`    ${PROSE}`, "again."])])).toEqual([false, false]);
  });

  test("mend a paragraph that was cut between two of its lines", () => {
    expect(flags([at(82, 200, PROSE), at(72, 212, [PROSE, "again."])])).toEqual([false, true]);
    expect(flags([at(82, 200, PROSE), at(72, 222, [PROSE, "again."])])).toEqual([false, false]);
  });

  test("end with their sentence or at a heading", () => {
    expect(flags([paragraph(600)], [at(72, 200, "iPads were not used.")])).toEqual([false, false]);
    expect(flags([open()], [at(72, 180, "Tools", { size: 16 }), at(72, 200, "lead and line.")])).not.toContain(true);
  });
});

test("a telephone number is no list item", () => {
  expect(withRole(structure([at(72, 200, "(202) 555-0143")]), "listItem")).toEqual([]);
});
