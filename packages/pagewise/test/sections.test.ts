import { expect, test } from "vitest";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";
import { open } from "../src/index.ts";

const prose = (topic: string) =>
  `The ${topic} is looked after by the harbour board, which meets when the weather allows.`;

function html(...pages: string[]) {
  const sheets = pages.map((page, at) => `<p>Island Ferries Report</p>${page}<p align="center">${at + 1}</p>`);
  return Buffer.from(`<html><body>${sheets.join('<hr style="page-break-after:always">')}</body></html>`);
}

const FILING = html(
  `<p>FORM 10-K</p><p><b>Item 1. Business</b></p><p>${prose("firm")}</p>`,
  `<p>${prose("fleet")}</p><p><b>I<a name="a"></a>tem 1A.</b> <b>Risk Factors</b></p><p>${prose("risk")}</p>`,
  `<p><i>Storms</i> come.</p><p>${prose("wall")}</p>`,
  `<table><tr><td><b>Item 2.</b></td><td><b>Properties</b></td></tr></table><p>${prose("pier")}</p>`,
);

test("a section has its text without furniture, its printed pages and its offsets", async () => {
  expect(await (await open(FILING)).section("item 1a")).toEqual({
    query: "item 1a",
    title: "Item 1A. Risk Factors",
    start: FILING.indexOf("I<a"),
    end: FILING.indexOf("Item 2."),
    pages: ["2", "3"],
    confidence: 0.99,
    text: `Item 1A. Risk Factors\n\n${prose("risk")}\n\nStorms come.\n\n${prose("wall")}\n\n`,
  });
});

test("a section can be Markdown", async () => {
  const { text } = await (await open(FILING)).section("Risk Factors", { format: "markdown" });
  expect(text).toMatch(/^#+ Item 1A\. Risk Factors\n[^#]*\*Storms\* come\./);
});

test("linked contents lead to their headings, whose type gives the ranks", async () => {
  const titles = ["Board", "Members", "Meetings", "Pay", "Bonuses"];
  const rows = titles.map((title) => `<p><a href="#${title}">${title}</a></p>`);
  const body = titles.map((title, at) => {
    const heading = `<p id="${title}" style="font-size:${at % 3 === 0 ? 16 : 12}pt"><b>${title}</b></p>`;
    return `${heading}<p>${prose(title)}</p>`;
  });
  const doc = await open(html(rows.join(""), body.slice(0, 3).join(""), body.slice(3).join("")));
  expect((await doc.toc()).map(({ level, title, label }) => `${level} ${title} ${label}`)).toEqual([
    "1 Board 2",
    "2 Members 2",
    "2 Meetings 2",
    "1 Pay 3",
    "2 Bonuses 3",
  ]);
});

const sheet = (number: number, content: string) =>
  textAt(72, 40, "Island Ferries Report", "R", 8) + content + textAt(300, 760, String(number));
const part = (top: number, title: string) => textAt(72, top, title, "B", 14) + textAt(72, top + 30, prose(title));
const SHEETS = [
  sheet(1, part(100, "Fleet") + part(400, "Crew")),
  sheet(2, textAt(72, 100, prose("galley")) + part(300, "Fares")),
  sheet(3, part(100, "Piers")),
];
const CREW = { title: "Crew", pages: ["1", "2"], text: `Crew\n\n${prose("Crew")}\n\n${prose("galley")}\n\n` };

test("a PDF's section starts and ends in mid-page, and has no offsets", async () => {
  const section = await (await open(pdfOf(SHEETS))).section("crew");
  expect(section).toEqual({ query: "crew", confidence: expect.any(Number), ...CREW });
});

test("a PDF's bookmarks lead to the printed headings", async () => {
  const objects = [
    "<</Type/Outlines/First 4 0 R/Last 5 0 R>>",
    "<</Title(Crew)/Parent 3 0 R/Next 5 0 R/Dest[6 0 R/Fit]>>",
    "<</Title(What it costs)/Parent 3 0 R/Prev 4 0 R/Dest[8 0 R/XYZ 72 510 0]>>",
  ];
  const doc = await open(pdfOf(SHEETS, { catalog: "/Outlines 3 0 R", objects }));
  expect((await doc.toc()).map(({ title, page }) => [title, page])).toEqual([
    ["Crew", 0],
    ["What it costs", 1],
  ]);
  expect(await doc.section("Crew")).toMatchObject(CREW);
});

test("a PDF's formulas and running heads are no headings", async () => {
  const head = (number: number) =>
    textAt(72, 40, `PART ${"ABC"[number - 1]} OF THE LOG`) + textAt(520, 40, String(number));
  const pages = ["Fleet", "Crew", "Fares"].map(
    (title, at) => head(at + 1) + part(100, title) + textAt(300, 200, "AB", "I", 18),
  );
  expect((await (await open(pdfOf(pages))).toc()).map(({ title }) => title)).toEqual(["Fleet", "Crew", "Fares"]);
});

test("a PDF's contents may have their page numbers in a column of their own", async () => {
  const rows = Object.entries({ Fleet: 1, Crew: 1, Fares: 2, Piers: 3 });
  const titles = rows.map(([title], at) => textAt(72, 130 + 14 * at, title));
  const pages = rows.map(([, page], at) => textAt(520, 130 + 14 * at, String(page)));
  const doc = await open(pdfOf([textAt(72, 100, "Contents", "B", 14) + titles.join("") + pages.join(""), ...SHEETS]));
  expect((await doc.toc()).map(({ title, label, foundBy }) => [title, Number(label), foundBy])).toEqual(
    rows.map((row) => [...row, "printed-contents"]),
  );
});

test("a link back to the contents is left out, even where it does not repeat", async () => {
  const link = '<p><a href="#top"><b>Table of Contents</b></a></p>';
  const source = html(`<p id="top"><b>Boats</b></p><p>${prose("fleet")}</p>`, `${link}<p>${prose("crew")}</p>`);
  expect((await (await open(source)).section("Boats")).text).toBe(`Boats\n\n${prose("fleet")}\n\n${prose("crew")}\n\n`);
  expect((await (await open(source, { keepRunningHeads: true })).section("Boats")).text).toContain("Table of Contents");
});

test.each([
  ["repeats its heading's words", "<p><b>Share Owners by Size</b></p>"],
  ["is centred", '<p align="center"><b>Largest Holdings</b></p>'],
])("a table's caption that %s ends no section", async (_, caption) => {
  const table = "<table><tr><td>Ann</td><td>10</td></tr><tr><td>Bo</td><td>20</td></tr></table>";
  const owners = `<p><b>Share Owners</b></p><p>${prose("list")}</p>${caption}${table}`;
  const source = html(`${owners}<p><b>Meetings</b></p><p>${prose("hall")}</p>`);
  expect((await (await open(source)).section("Share Owners")).end).toBe(source.indexOf("Meetings"));
});

test("the bold end of a broken word is no heading", async () => {
  const source = html(`<p><b>Boats</b></p><p>${prose("fleet")} See <b>TIME-</b><br><b>TABLES.</b></p>`);
  expect((await (await open(source)).toc()).map(({ title }) => title)).not.toContain("TABLES.");
});

test("references without a bookmark end the last section that has one", async () => {
  const objects = [
    "<</Type/Outlines/First 4 0 R/Last 5 0 R>>",
    "<</Title(Fleet)/Parent 3 0 R/Next 5 0 R/Dest[6 0 R/Fit]>>",
    "<</Title(Crew)/Parent 3 0 R/Prev 4 0 R/Dest[6 0 R/Fit]>>",
  ];
  const doc = await open(
    pdfOf([SHEETS[0], sheet(2, part(100, "References"))], { catalog: "/Outlines 3 0 R", objects }),
  );
  expect((await doc.section("Crew")).text).toBe(`Crew\n\n${prose("Crew")}\n\n`);
});
