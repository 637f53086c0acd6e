import fc from "fast-check";
import { expect, test } from "vitest";
import { formatPositions, selectPositions } from "../src/page-range.ts";

test("ranges include both ends, and come in order, each page once", () => {
  expect(selectPositions("7, 0,5 - 7", 8)).toEqual([0, 5, 6, 7]);
  expect(selectPositions([3, 1], 8)).toEqual([1, 3]);
});

test.each(["", "a", "3-1", "1,,2", "-1", "1.5", [-1], [0.5]])("%j is wrong usage", (pages) => {
  expect(() => selectPositions(pages, 8)).toThrow(expect.objectContaining({ code: "usage" }));
});

test("a huge range is refused without being listed", () => {
  expect(() => selectPositions("0-99999999999", 3)).toThrow("there is no page 99999999999; its pages are 0 to 2");
});

test("any set of pages survives being written and read", () => {
  const pageSets = fc.uniqueArray(fc.nat(40), { minLength: 1 }).map((pages) => pages.sort((a, b) => a - b));
  const survives = (pages) => expect(selectPositions(formatPositions(pages), 41)).toEqual(pages);
  fc.assert(
    fc.property(pageSets, (pages) => void survives(pages)),
    { seed: 1 },
  );
});

test("any text gives pages in range or one of our errors", () => {
  const isSafe = (text) => {
    try {
      return selectPositions(text, 20).every((page) => page >= 0 && page < 20);
    } catch (error) {
      return error.name === "PagewiseError";
    }
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(..."0129,- e.") }), isSafe), { seed: 1, numRuns: 500 });
});
