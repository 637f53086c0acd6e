import { expect, test } from "vitest";
import { PROSE, paged, paragraphs, read } from "./support.ts";

test("a heading with no text of its own holds the one below it", () => {
  const doc = read(paragraphs("THE CROSSING", "A TALE OF THE SEA", PROSE, "THE RETURN", PROSE));
  expect(doc.toc()).toEqual(["1 THE CROSSING", "2 A TALE OF THE SEA", "1 THE RETURN"]);
});

test("so it does where the contents list both alike", () => {
  const rows = ["Contents", "Boats .... 2", "Ferries .... 2", "Piers .... 3"];
  const doc = read(paged(paragraphs(...rows), paragraphs("Boats", "Ferries", PROSE), paragraphs("Piers", PROSE)));
  expect(doc.toc()).toEqual(["1 Boats", "2 Ferries", "1 Piers"]);
});

test.each(["THE BOARD RECOMMENDS A VOTE FOR THE PLAN", "MEMBERS OF THE AUDIT COMMITTEE", "BY ORDER OF THE BOARD"])(
  "%s ends no section",
  (line) => {
    const doc = read(paragraphs("THE PLAN", PROSE, line, PROSE, "OTHER MATTERS", PROSE));
    expect(doc.linesOf("The Plan")).toEqual(["THE PLAN", PROSE, line, PROSE]);
  },
);

test("a proxy statement's Items do not hold the headings between them", () => {
  const titles = ["ITEM 1 - ELECTION OF DIRECTORS", "PAY", "ITEM 2 - APPROVAL OF THE PLAN", "OTHER MATTERS"];
  const doc = read(paragraphs(...titles.flatMap((title) => [title, PROSE])));
  expect(doc.toc()).toEqual(titles.map((title) => `1 ${title}`));
});

test("lettered headings are peers, even in different case", () => {
  const doc = read(paragraphs("A. THE FLEET", PROSE, "B. The Piers", PROSE));
  expect(doc.toc()).toEqual(["1 A. THE FLEET", "1 B. The Piers"]);
});

test("financial statements and their notes are peers, whatever their type", () => {
  const titles = ["STATEMENTS OF CASH FLOWS", "Notes to Financial Statements", "NOTE 1. BOATS"];
  const doc = read(paragraphs(...titles.flatMap((title) => [title, PROSE])));
  expect(doc.toc()).toEqual(titles.map((title, at) => `${at < 2 ? 1 : 2} ${title}`));
});

test("a chapter starts at the word Chapter, two lines above its title", () => {
  const titles = { Boats: "TWELVE", Piers: "THIRTEEN", Tides: "FOURTEEN" };
  const rows = Object.keys(titles).map((title, at) => `${title} .... ${at + 2}`);
  const chapters = Object.entries(titles).map(([title, number]) => paragraphs("CHAPTER", number, title, PROSE));
  const doc = read(paged(paragraphs("Contents", ...rows), ...chapters));
  expect(doc.linesOf("Chapter 13")).toEqual(["CHAPTER", "THIRTEEN", "Piers", PROSE, "- 3 -"]);
});

test("a clause whose title runs into its text ends the clause before it", () => {
  const clauses = [
    "1. FARES",
    PROSE,
    "2. Children. They pay half.",
    "2. TERM. It ends with the season.",
    "3. NOTICES",
    PROSE,
  ];
  const doc = read(paragraphs(...clauses));
  expect(doc.linesOf("Fares")).toEqual(clauses.slice(0, 3));
  expect(doc.linesOf("Term")).toEqual([clauses[3]]);
});
