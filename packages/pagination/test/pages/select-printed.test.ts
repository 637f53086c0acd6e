import { isPagewiseError } from "@pagewise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findPages, selectPrinted } from "../../src/pages/index.ts";
import { count, withFooters } from "./documents.ts";

const map = findPages(withFooters(["i", "ii", ...count(1, 4), null, ...count(5, 9), ...count(1, 3, "F-#"), "1", "2"]));

function select(spec: string, run?: number) {
  return selectPrinted(map, spec, run).map((page) => page.label);
}

function failure(spec: string, run?: number) {
  try {
    return select(spec, run);
  } catch (error) {
    return error;
  }
}

test("a range includes both ends and the unnumbered pages between them", () => {
  expect(select("4-6")).toEqual(["4", null, "5", "6"]);
  expect(select("9..F-2")).toEqual(["9", "F-1", "F-2"]);
});

test("pages come once each, in document order, whatever the case and spacing", () => {
  expect(select("f-3, 7 – 8 ,II,08")).toEqual(["ii", "7", "8", "F-3"]);
});

test("a label in several runs needs a run", () => {
  expect(failure("2")).toMatchObject({
    code: "ambiguous",
    candidates: ["run 2: 1..9", "run 4: 1..2"],
    message: expect.stringContaining("--run"),
  });
  expect(selectPrinted(map, "2", 4)).toEqual([map.pages.at(-1)]);
});

test("a missing page or run lists the runs", () => {
  const runs = ["run 1: i..ii", "run 2: 1..9", "run 3: F-1..F-3", "run 4: 1..2"];
  for (const error of [failure("8-12"), failure("8", 4), failure("8", 5)]) {
    expect(error).toMatchObject({ code: "not-found", candidates: runs });
  }
  expect(() => select("F-1-F-3")).toThrow("A..B");
  expect(() => selectPrinted(findPages("No numbers here."), "1")).toThrow("no printed page numbers");
});

test.each(["", "3,", "3..", "..3", "3-", "3..4..5", "3...5", "6-4", "*", "3 4"])("%j is a usage error", (spec) => {
  expect(failure(spec)).toMatchObject({ code: "usage" });
});

test("3-2 is a label where pages are numbered by chapter", () => {
  const chapters = findPages(withFooters(count(1, 4, "3-#")));
  expect(selectPrinted(chapters, "3-2").map((page) => page.label)).toEqual(["3-2"]);
});

test("any spec gives pages in order or a clear error", () => {
  const unit = fc.constantFrom(..."0123456789,,--. Ffi\u0000".split(""), "..");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 8 }), (spec) => {
      try {
        const positions = selectPrinted(map, spec).map(({ page }) => page);
        return positions.length > 0 && positions.every((page, i) => i === 0 || page > positions[i - 1]);
      } catch (error) {
        return isPagewiseError(error);
      }
    }),
    { seed: 4, numRuns: 1000 },
  );
});
