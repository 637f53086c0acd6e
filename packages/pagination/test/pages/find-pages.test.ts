import type { Plugin } from "@pagewise/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeRuns, findPages, parseLabel } from "../../src/pages/index.ts";
import { count, labels, printed, prose, withFooters } from "./documents.ts";

const SHAPES = ["#", "- # -", "(#)", "Page #", "Page # of 90", "Harbour Board | #", "Board    [Page #]", "#   Minutes"];

describe("markers", () => {
  test.each(SHAPES)("finds footers like %j, with or without page breaks", (shape) => {
    for (const separator of ["\f", ""]) {
      const map = findPages(withFooters(count(1, 8, shape), separator));
      expect(printed(map)).toEqual(count(1, 8));
      expect(map.templates).toEqual([shape.replace(/ +/g, " ")]);
    }
  });

  test("a footer ends its page at the break", () => {
    const text = withFooters(["1", "2", "3"]);
    const { start, end, marker, foundBy, confidence } = findPages(text).pages[1];
    expect(text.slice(start, end)).toBe(`\f${prose()}\n\n2\n\n`);
    expect(marker).toEqual({ text: "2", offset: text.indexOf("2") });
    expect(foundBy).toBe("break-markers");
    expect(confidence).toBeGreaterThan(0.99);
  });

  test("a header starts its page, on either side of a title", () => {
    const pages = ["Minutes 1", "2 Minutes", "Minutes 3", "4 Minutes"].map((head) => `\f${head}\n\n${prose()}\n`);
    const text = pages.join("");
    expect(findPages(text).pages.map(({ start, end }) => text.slice(start, end))).toEqual(pages);
  });

  test.each(["[Pg #]", "{#}", "[*#]"])("%j inside a line starts its page there", (shape) => {
    const pages = count(1, 5, shape).map((marker) => `${marker} ${prose()} `);
    const text = pages.join("");
    expect(findPages(text).pages.map(({ start, end }) => text.slice(start, end))).toEqual(pages);
  });

  test("the notes after a book's last page are not more pages", () => {
    const text = [...count(1, 20, "[Pg #]"), ...count(1, 12, "[#]")].map((mark) => `${mark} ${prose()} `).join("");
    expect(printed(findPages(text))).toEqual(count(1, 20));
  });

  test("takes an array of lines", () => {
    expect(labels(findPages(withFooters(count(143, 146)).split("\n")))).toEqual(count(143, 146));
  });

  test("the only marker of a short document stands", () => {
    expect(printed(findPages(withFooters([null, "2"])))).toEqual([null, "2"]);
    expect(printed(findPages(withFooters(["1"])))).toEqual(["1"]);
  });

  test("a short report keeps its only marker ahead of unnumbered exhibits", () => {
    const footers = [null, "2", null, null, null, null, null];
    expect(printed(findPages(withFooters(footers)))).toEqual(footers);
  });

  test("a footer may end in a full stop", () => {
    expect(printed(findPages(withFooters(["i.", ...count(1, 4, "#."), "S-1."])))).toEqual(["i", ...count(1, 4), "S-1"]);
  });

  test("[Page 1] far out at the right ends its page", () => {
    const pages = count(1, 4, "[Page #]").map((footer) => `\n${prose()}\n\n${footer.padStart(72)}`);
    const text = pages.join("");
    expect(findPages(text).pages.map(({ start, end }) => text.slice(start, end))).toEqual(pages);
  });
});

describe("runs", () => {
  test("front matter, prefixes and restarts are runs of their own", () => {
    const footers = ["i", "ii", ...count(1, 5), ...count(1, 3, "F-#"), "S-1", ...count(1, 2)];
    const map = findPages(withFooters(footers));
    expect(printed(map)).toEqual(footers);
    expect(describeRuns(map)).toEqual(["run 1: i..ii", "run 2: 1..5", "run 3: F-1..F-3", "run 4: S-1", "run 5: 1..2"]);
  });

  test("a run goes on after an inserted one", () => {
    const map = findPages(withFooters([...count(1, 4), ...count(1, 3, "F-#"), ...count(5, 7)]));
    expect(describeRuns(map)).toEqual(["run 1: 1..7", "run 2: F-1..F-3"]);
  });

  test("startPage passes over lower numbers", () => {
    const map = findPages(withFooters(count(1, 6)), { startPage: 4 });
    expect(printed(map)).toEqual(["4", "5", "6"]);
    expect(() => findPages("", { startPage: 1.5 })).toThrow(/whole number/);
  });
});

describe("pages without a marker", () => {
  test("page 1 takes in the cover", () => {
    const map = findPages(withFooters([null, null, "1", "2", "3"]));
    expect(labels(map)).toEqual(["1", "2", "3"]);
    expect(map.pages[0].start).toBe(0);
  });

  test("skipped numbers are inferred where the breaks match them", () => {
    const map = findPages(withFooters([null, "2", "3", null, "5", null, "6", null]));
    expect(labels(map)).toEqual(["1", "2", "3", "4", "5", null, "6", null]);
    expect(map.pages[3]).toMatchObject({ marker: null, foundBy: "inferred", run: 1 });
  });

  test("a marker that the finders miss is found by its template", () => {
    const footers = count(1, 6, "Harbour Board minutes, sheet #");
    const text = withFooters(footers).replace("sheet 3\n\n\f", "sheet 3\n");
    const map = findPages(text);
    expect(printed(map)).toEqual(count(1, 6));
    expect(map.pages[2].foundBy).toBe("template-search");
  });

  test("a marker with OCR errors is found by edit distance", () => {
    const map = findPages(withFooters(["Page 10", "Page 11", "Paqe l2", "Page 13", "Page 14"]));
    expect(printed(map)).toEqual(count(10, 14));
    expect(map.pages[2].foundBy).toBe("fuzzy-search");
  });

  test("a misprinted number inside the text keeps its printed label", () => {
    const text = ["11", "12", "13", "74", "15", "16"].map((label) => `{${label}} ${prose()}\n`).join("");
    expect(printed(findPages(text))).toEqual(["11", "12", "13", "74", "15", "16"]);
  });
});

describe("no page numbers", () => {
  const UNEVEN = [3, 60, 9, 1, 140, 22, 2, 75, 12, 5];
  const uneven = (shape: string) =>
    UNEVEN.map((lines, i) => `${shape.replace("#", `${i + 1}`)}\n\n${prose(lines)}\n\n`);

  test.each([
    ["an empty text", ""],
    ["numbered sections", uneven("#").join("")],
    ["a numbered list", count(1, 40, "#\n\nOne more berth\n\n").join("") + prose(90)],
    ["a table of contents", count(1, 40, "Berths ........ #\n").join("") + prose(90)],
    ["notes on every page", count(1, 9, `${prose()} [#]\n`).join("") + count(1, 9, "[#] See the minutes.\n").join("")],
    ["a diary's dates", [26, 3, 14, 9, 30, 11].map((day, i) => `${i + 1}/${day}\n\n${prose()}\n\n`).join("")],
    ["one reference to a page", `${prose(9)} [p. 1] ${prose(9)}`],
    ["years above page breaks", withFooters(["2019", null, "2023", "2019"])],
  ])("%s", (_, text) => {
    const map = findPages(text);
    expect(labels(map).filter(Boolean)).toEqual([]);
    expect(map.warnings).toEqual([expect.stringContaining("no printed page numbers")]);
  });

  test("the pages are then those between the breaks", () => {
    expect(labels(findPages(withFooters([null, null, null])))).toEqual([null, null, null]);
  });
});

test("a plugin's finder adds its own kind of marker", () => {
  const bates: Plugin = {
    name: "bates",
    markerFinder: (index) =>
      index.search(/ACME_\d{6}/).flatMap((line) => {
        const label = parseLabel(index.text(line));
        return label
          ? { label, line, column: 0, template: "#", weight: 0.95, position: "footer", foundBy: "bates" }
          : [];
      }),
  };
  const map = findPages(withFooters(["ACME_000098", null, "ACME_000100", "ACME_000101"]), { plugins: [bates] });
  expect(labels(map)).toEqual(["ACME_000098", "ACME_000099", "ACME_000100", "ACME_000101"]);
  expect(map.pages[0].foundBy).toBe("bates");
});

describe("properties", () => {
  test("any runs are recovered from among stray numbers", () => {
    const run = fc.tuple(fc.constantFrom("#", "F-#", "A-I-#"), fc.integer({ min: 1, max: 200 }), fc.nat(8));
    const strays = fc.array(fc.integer({ min: 1, max: 210 }), { minLength: 1 });
    fc.assert(
      fc.property(fc.array(run, { minLength: 1, maxLength: 4 }), strays, (runs, noise) => {
        const footers = runs.flatMap(([shape, first, more]) => count(first, first + 2 + more, shape));
        const pages = footers.map((end, i) => `${prose(9)}\n\n${noise[i % noise.length]}\n\n${prose(20)}\n\n${end}\n`);
        expect(printed(findPages(pages.join("\f")))).toEqual(footers);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  test("pages tile any text, and each holds its marker", () => {
    const number = fc.integer({ min: 1, max: 6 });
    const piece = fc.oneof(
      fc.constantFrom("\f", "\n", "\n\n", " ", prose(12), "iv", "F-"),
      number.chain((n) => fc.constantFrom(`\n${n}\n`, `\n${n}\n\f`, `\f${n}\n`, `[Pg ${n}]`, `Page ${n}`)),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
        const text = pieces.join("");
        let offset = 0;
        findPages(text).pages.forEach(({ page, start = -1, end = -1, marker }, position) => {
          expect([page, start]).toEqual([position, offset]);
          if (marker) expect(marker.offset).toSatisfy((at: number) => start <= at && at < end);
          offset = end;
        });
        expect(offset).toBe(text.length);
      }),
      { seed: 3, numRuns: 400 },
    );
  });
});

test("endless text without numbers is cut into pages between its blocks", () => {
  const block = "one\n  two\n  three\n\n";
  const text = block.repeat(15_000);
  const { pages } = findPages(text);
  expect(pages.map(({ start, end }) => text.slice(start, end).trim().split(/\s+/).length)).toEqual([
    19_998, 19_998, 5004,
  ]);
  expect(pages.map(({ label }) => label)).toEqual([null, null, null]);
});
