import type { Block } from "@pagewise/core";
import { expect, test } from "vitest";
import { at, flow, merged, PROSE, paragraph, structure, structureOn, withRole } from "./support.ts";

const bold = { bold: true };
const found = (...blocks: Block[]) => withRole(structure(blocks), "heading");
/** Each block with a paragraph under it. */
const overText = (...blocks: Block[]) =>
  found(...blocks.flatMap((block) => [block, block.start === 0 ? flow(`${PROSE}.`) : paragraph(block.bbox[3] + 8)]));

test("size ranks above weight, and a cover's sizes use up no levels", () => {
  const cover = [
    at(72, 200, "Annual", { size: 16 }),
    at(72, 250, "Outer", { size: 18 }),
    at(72, 300, "Charts", { size: 20 }),
  ];
  const text = [at(72, 200, "Tides", { size: 14 }), paragraph(220), at(72, 300, "Depths", bold), paragraph(320)];
  expect(withRole(structure(cover, text), "heading").slice(2)).toEqual(["1: Charts", "2: Tides", "3: Depths"]);
});

test("numbers rank headings in one type, and part those that run together", () => {
  expect(overText(at(72, 200, ["2 Methods", "2.1 Soundings"], bold))).toEqual(["1: 2 Methods", "2: 2.1 Soundings"]);
});

test("a title in two blocks is one heading", () => {
  const title = [at(72, 200, "Sounding the", { size: 20 }), at(72, 228, "Outer Channel", { size: 20 })];
  expect(found(...title, paragraph(280))).toEqual(["1: Sounding the Outer Channel"]);
});

test("capitals, or a number with italics, make a heading over running text", () => {
  expect(overText(at(72, 200, "IV. RESULTS"), at(72, 300, "A. Spring tides", { italic: true }))).toEqual([
    "1: IV. RESULTS",
    "2: A. Spring tides",
  ]);
});

test("a short line in capitals is cut from the paragraph under it", () => {
  expect(found(at(72, 200, ["NEW BUSINESS", `${PROSE}.`]))).toEqual(["1: NEW BUSINESS"]);
});

test("a bold line within a sentence is no heading", () => {
  expect(found(at(72, 200, PROSE, bold), at(72, 212, [`and ${PROSE}`, PROSE]))).toEqual([]);
});

test("a tag makes a heading of plain type, but not of a sentence", () => {
  const tag = { type: "H2", element: 1, order: 1 };
  expect(overText(at(72, 200, "Safe moorings", { tag }), at(72, 300, `${PROSE}.`, { tag }))).toEqual([
    "1: Safe moorings",
  ]);
});

test.each(["Never anchor inside the marked channel.", "Figure 2: The channel", "Tides ........ 4", "(in metres)"])(
  "bold %s is no heading",
  (text) => expect(overText(at(72, 200, text, bold))).toEqual([]),
);

test("the label of a field is no heading", () => {
  expect(found(at(72, 200, "Vessel", bold), at(200, 200, "Petrel"), paragraph(240))).toEqual([]);
});

test("Parts and Items rank first in a filing, whatever their type", () => {
  const [part, item] = [flow("PART I", { size: 9, ...bold }), flow("Item 1A. Risk Factors.", { size: 9, ...bold })];
  const text = flow(`Item 7 of this report says more. ${PROSE}.`, { size: 9 });
  const run = merged(flow("Weather", { size: 12, ...bold }), text);
  expect(found(part, item, run)).toEqual(["1: PART I", "2: Item 1A. Risk Factors.", "3: Weather"]);
});

test("plain text has numbered and underlined headings", () => {
  const numbered = overText(flow("6.  Hazards"), flow("6.1.  Shifting sands"));
  expect(numbered).toEqual(["1: 6.  Hazards", "2: 6.1.  Shifting sands"]);
  expect(found(flow(["Why sound?", "----------"]), flow("Read on."))).toEqual(["1: Why sound? ----------"]);
});

test("markup that declares its headings gets no more", () => {
  const declared = [..."abcde"].map((name): Block => ({ ...flow(`Book ${name}`), role: "heading", level: 2 }));
  expect(found(...declared, flow("THE MATE", bold), flow(PROSE))).toHaveLength(5);
});

test("large bullets, boxes to tick and lines that say who speaks, are no headings", () => {
  expect(
    overText(
      at(72, 200, "○ Ropes and Chains", { size: 16 }),
      at(72, 300, "Crew: Aye.", bold),
      at(72, 400, "☒ ANNUAL SURVEY", bold),
    ),
  ).toEqual([]);
});

test("a slide's large text is its body", () => {
  const slide = [at(72, 100, "Moorings", { size: 30 }), at(72, 200, "Check Every Rope", { size: 20 })];
  slide.push(at(72, 300, [PROSE, PROSE.toLowerCase(), `${PROSE.toLowerCase()}.`], { size: 20 }));
  const small = [200, 260, 320, 380].map((y) => paragraph(y));
  expect(withRole(structureOn([0, 0, 1000, 600], slide, small), "heading")).toEqual(["1: Moorings"]);
});

test("a title is parted from the small print beside it", () => {
  const row = merged(at(72, 200, "Tide Report", { size: 16 }), at(400, 205, "Sheet one"));
  expect(found(row, paragraph(240))).toEqual(["1: Tide Report"]);
});

test("a bold line that ends a page in mid-sentence is no heading", () => {
  expect(found(paragraph(200), at(72, 400, PROSE, bold))).toEqual([]);
});

test("the references rank with the numbered chapters", () => {
  expect(overText(at(72, 200, "5. Outlook", bold), at(72, 300, "References", bold))).toEqual([
    "1: 5. Outlook",
    "1: References",
  ]);
});

test("a chapter's label is part of its title", () => {
  const opening = [
    at(72, 200, "CHAPTER", { size: 13 }),
    at(72, 240, "TWO", { size: 16 }),
    at(72, 300, "Tides", { size: 20 }),
  ];
  expect(found(...opening, paragraph(340))).toEqual(["1: CHAPTER TWO Tides"]);
});

test("a short entry of the contents is no heading", () => {
  expect(overText(merged(at(72, 200, "4 Buoys", bold), at(400, 200, "93", bold)))).toEqual([]);
});
