import fc from "fast-check";
import { expect, test } from "vitest";
import { splitPageReference } from "../../src/sections/contents/page-reference.ts";
import { parseTitle } from "../../src/sections/titles.ts";
import { PROSE, paragraphs, read } from "./support.ts";

const TITLES = [
  "CHAPTER IV. INTERNAL AFFAIRS",
  "Overview",
  "CHAPTER V. BOATS & PIERS",
  "Overview",
  "Fuel (Diesel Only)",
];
const doc = read(paragraphs(...TITLES.flatMap((title) => [title, PROSE])));

test.each([
  ["internal affairs", 0],
  ["Intrenal Afairs", 0],
  ["chapter 4", 0],
  ["Chapter Five: Boats and Piers", 2],
  ["Fuel", 4],
  ["overview #2", 3],
])("%s names a section", (query, at) => {
  expect(doc.find(query).line).toBe(2 * at);
});

test.each(["External Affairs", "Internal", "Chapter VI", "Chapter 5 Internal Affairs", "Overview #3"])(
  "%s does not",
  (query) => {
    expect(() => doc.find(query)).toThrow(expect.objectContaining({ code: "not-found" }));
  },
);

test("a miss suggests the nearest titles", () => {
  expect(() => doc.find("External Affairs")).toThrow(/the nearest are "CHAPTER IV. INTERNAL AFFAIRS", /);
  expect(() => read(PROSE).find("Fuel")).toThrow('there is no section "Fuel"; no headings were found');
});

test("equal titles are listed with a way to choose", () => {
  expect(() => doc.find("Overview")).toThrow(
    expect.objectContaining({ code: "ambiguous", candidates: ["Overview #1", "Overview #2"] }),
  );
});

test("a misspelt query is less sure, and an empty one is refused", () => {
  expect(doc.find("Intrenal Affairs").confidence).toBeLessThan(doc.find("Internal Affairs").confidence);
  expect(() => doc.find(" ")).toThrow(expect.objectContaining({ code: "usage" }));
});

const words = fc.array(fc.constantFrom("Boats", "Piers", "Fuel", "Crew"), { minLength: 1, maxLength: 4 });
const name = words.map((list) => list.join(" "));

test("a title's number and a row's page come apart from its words", () => {
  const number = fc
    .array(fc.integer({ min: 1, max: 99 }), { minLength: 1, maxLength: 3 })
    .map((list) => list.join("."));
  const leader = fc.constantFrom("\t", " . . . ", ".....", "   ");
  fc.assert(
    fc.property(number, name, leader, fc.integer({ min: 1, max: 999 }), (number, name, leader, page) => {
      const row = splitPageReference(`${number}. ${name}${leader}${page}`);
      expect(row).toMatchObject({ first: String(page), isSetApart: true });
      expect(parseTitle(row?.title ?? "")).toMatchObject({ numbering: { number }, name });
    }),
    { seed: 1 },
  );
});

test("whatever the lines, sections are never empty and nest without crossing", () => {
  const prefix = fc.constantFrom("", "Item 1. ", "ITEM 2 ", "Item 7A", "PART II ", "1.1 ", "2. ", "Appendix A ", "   ");
  const line = fc.oneof(
    fc.tuple(prefix, name, fc.constantFrom("", "", " .... 2", "\t3")).map((parts) => parts.join("")),
    fc.constantFrom(PROSE, "Contents", "SIGNATURES", "Item 3", "4.", "\f", "- 2 -"),
    fc.string({ maxLength: 12 }),
  );
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 60, size: "max" }),
      fc.constantFrom("", "10-K", "10-Q"),
      (lines, documentType) => {
        const { index, sections } = read(paragraphs(...lines), { documentType });
        const ends = [index.count];
        for (const { line, endLine } of sections()) {
          while (ends[ends.length - 1] <= line) ends.pop();
          expect(endLine).toBeGreaterThan(line);
          expect(endLine).toBeLessThanOrEqual(ends[ends.length - 1]);
          ends.push(endLine);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
