import { expect, test } from "vitest";
import { PROSE, paged, paragraphs, read } from "./support.ts";

const BODY = [
  paragraphs("THE HARBOUR", PROSE, "Piers and the Sheds That Stand\nAlong Them", PROSE),
  paragraphs("THE HARBOUR", PROSE, "THE FLEET", PROSE),
  paragraphs(PROSE, "FARES. They rise each spring, by as much as the islands will agree to.", PROSE),
];
const contents = (...pages: string[]) =>
  [
    "CONTENTS\n",
    `The Harbour ${pages[0]}`,
    `    Piers and the Sheds That\n      Stand Along Them ${pages[0]}`,
    `The Fleet ${pages[1]}`,
    `Fares ${pages[2]}`,
  ].join("\n");
const TOC = ["1 THE HARBOUR", "2 Piers and the Sheds That Stand Along Them", "1 THE FLEET", "1 FARES."];

test("resolves dot leaders, wrapped titles and run-in headings through the page map", () => {
  const doc = read(paged(contents(". . . . 2", ". . . . 3", ". . . . 4"), ...BODY));
  expect(doc.toc()).toEqual(TOC);
  expect(doc.linesOf("The Fleet")).toEqual(["THE FLEET", PROSE, "- 3 -", PROSE]);
  expect(doc.find("The Harbour").line).toBe(7);
});

test("finds the headings where the page numbers are wrong or gone", () => {
  expect(read(paged(contents(".... 12", ".... 13", ".... 14"), ...BODY)).toc()).toEqual(TOC);
  expect(read(paragraphs(contents(".... 2", ".... 3", ".... 4"), ...BODY)).toc()).toEqual(TOC);
});

test("reads contents that give no pages", () => {
  const titles = ["The Harbour", "The Fleet", "The Crew"];
  const doc = read(paragraphs("Contents", ...titles, ...titles.flatMap((title) => [title.toUpperCase(), PROSE])));
  expect(doc.linesOf("the fleet")).toEqual(["THE FLEET", PROSE]);
});

test("lists of pictures and tables of amounts are no contents", () => {
  const list = (title: string, ...cells: string[]) =>
    paragraphs(title, ["The Harbour", "The Fleet", "Fares"].map((name, at) => `${name} .... ${cells[at]}`).join("\n"));
  for (const text of [list("LIST OF ILLUSTRATIONS", "2", "3", "4"), list("Costs", "$ 9   2", "$ 8   3", "$ 7   4")]) {
    const finders = read(paged(text, ...BODY))
      .sections()
      .map(({ foundBy }) => foundBy);
    expect(new Set(finders)).toEqual(new Set(["styled-headings"]));
  }
});

test("a closing index gives Items to a report that has headings of its own", () => {
  const index = ["Part I", "Item 1.  The Harbour   2-3", "Item 2.  The Fleet   3", "Part II", "Item 1.  Fares   4"];
  const front = contents(".... 2", ".... 3", ".... 4");
  const text = paged(front, ...BODY, paragraphs("FORM 10-Q CROSS REFERENCE INDEX", ...index));
  const doc = read(text, { documentType: "10-Q" });
  expect(doc.linesOf("Part I Item 2")).toEqual(doc.linesOf("The Fleet"));
  expect(doc.find("Part II Item 1").title).toMatch(/fares/i);
});

test("back matter that the contents leave out still ends the last section", () => {
  const titles = ["1.  Scope", "2.  Terms", "2.1.  Tides"];
  const body = [...titles, "Where To Write"].flatMap((title) => [title, `   ${PROSE}`]);
  const doc = read(paragraphs("Contents", titles.map((title) => `   ${title} ...... 1`).join("\n"), ...body));
  expect(doc.linesOf("Section 2")).toEqual(["2.  Terms", PROSE, "2.1.  Tides", PROSE]);
});

test("without contents, headings rank by their numbers and their type", () => {
  const titles = ["1. Scope", "1.1 Boats", "Small Boats", "1.2 Piers", "2. Terms", "Appendix A. Maps", "A.1 North"];
  const doc = read(paragraphs(...titles.flatMap((title) => [title, PROSE])));
  expect(doc.sections().map(({ rank }) => rank)).toEqual([1, 2, 3, 2, 1, 1, 2]);
});

test("a heading in capitals does not cut a numbered section short", () => {
  const first = ["Note 1. Boats", PROSE, "SMALL BOATS", PROSE, "Oars", PROSE];
  expect(read(paragraphs(...first, "Note 2. Piers", PROSE)).linesOf("Note 1")).toEqual(first);
});

test("the number of a law does not number a heading", () => {
  const doc = read(paragraphs("SECTION 16(a) REPORTS", PROSE, "PAY", PROSE));
  expect(doc.toc()).toEqual(["1 SECTION 16(a) REPORTS", "1 PAY"]);
});

test("a list and a note stay inside the numbered section around them", () => {
  const first = ["1.1. Crew", PROSE, "1. Ann Mate", "2. Bo Cook", "Rationale", PROSE];
  expect(read(paragraphs(...first, "1.2. Boats", PROSE)).linesOf("1.1")).toEqual(first);
});

test("an underlined heading need not be in a title's case", () => {
  const doc = read(paragraphs("1. About these boats\n*****", PROSE, "2. About those piers\n*****", PROSE));
  expect(doc.toc()).toEqual(["1 1. About these boats", "1 2. About those piers"]);
});

test("a row may leave out the word before an appendix's letter", () => {
  const names = ["A Maps of the Northern Approaches", "B Tables of the Spring Tides", "C Lists of the Island Piers"];
  const rows = names.map((name) => `${name} ..... 2`).join("\n");
  const doc = read(
    paged(paragraphs("Contents", rows), paragraphs(...names.flatMap((name) => [`Appendix ${name}`, PROSE]))),
  );
  expect(doc.toc()).toEqual(names.map((name) => `1 Appendix ${name}`));
});

test("a title that fills its row keeps a single dot before its page", () => {
  const names = ["1 Scope", "2 Rules for When to Cast Off and When to Stay Tied Up at the Pier", "3 Terms"];
  const rows = `${names[0]} ..... 2\n${names[1]}.2\n${names[2]} ..... 2`;
  const doc = read(paged(paragraphs("Contents", rows), paragraphs(...names.flatMap((name) => [name, PROSE]))));
  expect(doc.toc()).toEqual(names.map((name) => `1 ${name}`));
});
