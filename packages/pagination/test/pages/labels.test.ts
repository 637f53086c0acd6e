import fc from "fast-check";
import { expect, test } from "vitest";
import { labelLike, numbersIn, parseLabel, templateOf } from "../../src/pages/index.ts";

test.each([
  ["12", "12", "", "arabic", 12],
  ["F- 3", "F-3", "F-", "arabic", 3],
  ["A–I–5", "A-I-5", "A-I-", "arabic", 5],
  ["S-iv", "S-iv", "S-", "roman", 4],
  ["XLII", "XLII", "", "roman", 42],
  ["ACME-000123", "ACME-000123", "ACME-", "arabic", 123],
  ["２４", "２４", "", "arabic", 24],
  ["٣٧", "٣٧", "", "arabic", 37],
])("parses %s", (given, text, prefix, numerals, value) => {
  expect(parseLabel(given)).toEqual({ text, prefix, numerals, value });
});

test.each(["", "civil", "iiii", "Iv", "page"])("%j is no label", (text) => {
  expect(parseLabel(text)).toBeUndefined();
});

test("a label made like another reads back with its value and prefix", () => {
  const models = fc.constantFrom("7", "ix", "XI", "S-ii", "F-1", "ACME-000123");
  fc.assert(
    fc.property(models, fc.integer({ min: 1, max: 399 }), (model, value) => {
      const label = labelLike(parseLabel(model) ?? expect.unreachable(), value);
      expect(parseLabel(label.text)).toEqual(label);
    }),
    { seed: 1 },
  );
});

test.each([
  ["- 12 -", "12", "- # -", "alone"],
  ["Page 3 of 40", "3", "Page # of 40", "alone"],
  ["Seite 3 von 40", "3", "Seite # von 40", "alone"],
  ["Harbour Board     [Page 9]", "9", "Harbour Board [Page #]", "named"],
  ["Harbour Board | 17", "17", "Harbour Board | #", "outer"],
  ["Form 10-K - 12", "12", "Form 10-K - #", "outer"],
  ["Form 10-K12", "12", "Form 10-K#", "outer"],
  ["12Harbour Board", "12", "#Harbour Board", "outer"],
  ["3 - 12", "3-12", "#", "alone"],
  ["Tides in...  261", "261", "Tides in... #", "outer"],
  ["PS - 3", "PS-3", "#", "alone"],
  ["F-\t3", "F-3", "#", "alone"],
  ["Exhibit A - 2", "A-2", "Exhibit #", "outer"],
  ["Tides in Berths 111:3", "111:3", "Tides in Berths #", "outer"],
  ["Page 3of 40", "3", "Page #of 40", "alone"],
  ["[Page16]", "16", "[Page#]", "alone"],
  ["A1-2", "A1-2", "#", "alone"],
  ["Page [2]   Harbour Board", "2", "Page [#] Harbour Board", "named"],
  ["Harbour Board   [Page 0]", "0", "Harbour Board [Page #]", "named"],
  ["all 17 berths", "17", "all # berths", "inner"],
])("finds the number in %j", (line, label, template, setting) => {
  const [found] = numbersIn(line);
  expect([found.label.text, templateOf(found.before, found.after), found.setting]).toEqual([label, template, setting]);
});

test.each([
  "$12",
  "12%",
  "1,200",
  "3.5",
  "12:05",
  "07/01/2015",
  "Item 4",
  "Table 2",
  "Berths . . . . 13",
  "3. Berths",
  "Berths (2 of 3)",
])("%j holds no page number", (line) => {
  expect(numbersIn(line)).toEqual([]);
});
