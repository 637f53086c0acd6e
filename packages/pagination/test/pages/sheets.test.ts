import { createContext, createRegistry, Hint, type Line, type Page } from "@pagewise/core";
import { expect, test } from "vitest";
import {
  indexSheets,
  mapPages,
  pageMapPlugins,
  type SheetLines,
  selectPrinted,
  sheetLines,
} from "../../src/pages/index.ts";
import { count, labels, printed } from "./documents.ts";

type Placed = [text: string, left: number, top: number, url?: string];

const font = { name: "Serif", size: 10, weight: 400, flags: 0, bold: false, italic: false, monospace: false };
const BODY = Array.from({ length: 40 }, (_, row): Placed => ["tide ".repeat(18), 72, 100 + 14 * row]);

function lineOf([text, left, top, url = ""]: Placed): Line {
  const bbox: Line["bbox"] = [left, top, left + 5 * text.length, top + 10];
  const span = { bbox, rotation: 0, charStartIdx: 0, charEndIdx: 0, font, url, superscript: false, subscript: false };
  return { bbox, spans: [{ ...span, text: `${text}\n` }] };
}

function pageOf(extra: Placed[], page: number): Page {
  const blocks = [BODY, extra].map((lines) => ({ bbox: lineOf(BODY[0]).bbox, lines: lines.map(lineOf) }));
  return { page, bbox: [0, 0, 612, 792], width: 612, height: 792, rotation: 0, blocks, refs: [], flags: [] };
}

function mapSheets(sheets: SheetLines[], declared: string[] | null = null) {
  const registry = createRegistry(pageMapPlugins.map((make) => make()));
  return mapPages(indexSheets(sheets, declared), registry, createContext());
}

function mapOf(pages: Placed[][], declared: string[] | null = null, extent: "edges" | "all" = "edges") {
  const sheets = pages.map((extra, page) => sheetLines(pageOf(extra, page), extent));
  return mapSheets(sheets, declared);
}

function footers(texts: (string | null)[]) {
  return texts.map((text): Placed[] => (text ? [[text, 303, 750]] : []));
}

test("gives one entry for each physical page, with the marker's box", () => {
  const map = mapOf(footers([null, null, "1", "2", null, "4", null]));
  expect(labels(map)).toEqual([null, null, "1", "2", "3", "4", null]);
  expect(map.pages[2].marker).toEqual({ text: "1", bbox: [303, 750, 308, 760] });
  expect(map.pages[2]).not.toHaveProperty("start");
});

test("follows a number from a chapter's foot into running heads", () => {
  const pages: Placed[][] = [[["41", 303, 750]], [["42 Tides", 72, 40]], [["Chapter 3: Berths 43", 400, 40]]];
  expect(printed(mapOf(pages))).toEqual(["41", "42", "43"]);
  expect(mapOf(pages, null, "all")).toEqual(mapOf(pages));
});

test("printed numbers win over wrong declared labels", () => {
  expect(labels(mapOf(footers([...count(7, 10), null]), count(1, 5)))).toEqual([...count(7, 10), null]);
  expect(labels(mapOf(footers([null, null]), ["1", "2"]))).toEqual([null, null]);
});

test("declared labels that prove right name the pages that print none", () => {
  const map = mapOf(footers([...count(7, 10), null]), count(7, 11));
  expect(map.pages[4]).toMatchObject({ label: "11", marker: null, foundBy: "declared" });
});

test("notes that count upward at the foot of pages are not page numbers", () => {
  const notes = [1, 2, 5, 6, 9].map((note, page): Placed[] => [[`${note} See the minutes.`, 72, 700 + 12 * page]]);
  expect(printed(mapOf(notes))).toEqual([null, null, null, null, null]);
});

test("the last cells of a long table are not page numbers", () => {
  const rows = [56, 78, 14, 1, 2, 90].map((last) =>
    ["Quay", "North", "Steel", "Open", `${last}`].map((cell, column): Placed => [cell, 72 + 100 * column, 750]),
  );
  expect(printed(mapOf(rows)).filter(Boolean)).toEqual([]);
});

test("one note on each of a few pages is not a run", () => {
  const notes = ["1 See the minutes.", "2 As before.", "3 Since dredged."];
  expect(printed(mapOf(footers([...notes, ...Array(6).fill(null)]))).filter(Boolean)).toEqual([]);
});

test("an excerpt of nearly empty pages may skip numbers", () => {
  const sheets = ["78 Tides", "Berths 79", "Berths 83", "84 Tides"].map((head, page) => {
    const lines = [lineOf([head, 72, 40]), lineOf(["A chart", 72, 300])];
    return sheetLines({ ...pageOf([], page), blocks: [{ bbox: lines[0].bbox, lines }] }, "edges");
  });
  expect(printed(mapSheets(sheets))).toEqual(["78", "79", "83", "84"]);
});

test("one page of front matter may have a style of its own", () => {
  const heads = count(1, 5).map((label): Placed[] => [[label, 500, 40]]);
  expect(printed(mapOf([...footers([null, "- i -"]), ...heads]))).toEqual([null, "i", ...count(1, 5)]);
});

test("line numbers are not page numbers", () => {
  const margin = count(1, 25).map((label, row): Placed => [label, 40, 60 + 24 * row]);
  expect(printed(mapOf([margin, margin, margin]))).toEqual([null, null, null]);
  const pages = footers(["1", "2", null, "4"]).map((footer) => [...margin, ...footer]);
  expect(printed(mapOf(pages))).toEqual(["1", "2", null, "4"]);
});

test("a slide keeps its number over several pages, but a constant is no number", () => {
  const slides = ["1", "1", "2", "2", "2", "3", "4", "4"];
  const map = mapOf(footers(slides));
  expect(printed(map)).toEqual(slides);
  expect(selectPrinted(map, "2").map(({ page }) => page)).toEqual([2, 3, 4]);
  expect(printed(mapOf(footers(["7", "7", "7"])))).toEqual([null, null, null]);
});

test("a single page may bear any number", () => {
  expect(printed(mapOf(footers(["173"])))).toEqual(["173"]);
});

test("a chapter's large numeral is not its page's number", () => {
  const sheets = [[["1", 72, 60]] as Placed[], ...footers(count(2, 4))].map((extra, page) =>
    sheetLines(pageOf(extra, page), "edges"),
  );
  for (const line of sheets[0].lines) line.size = 36;
  expect(printed(mapSheets(sheets))).toEqual([null, "2", "3", "4"]);
});

test("edges keep only the outer lines", () => {
  const { lines } = sheetLines(pageOf([["9", 303, 750]], 0), "edges");
  expect(lines.length).toBeLessThan(BODY.length / 2);
  expect(lines.at(-1)).toMatchObject({ text: "9", hints: Hint.blockStart | Hint.centred });
});

test("a link leads to the line below its target", () => {
  const pages = [pageOf([["Berths", 72, 700, "#page-1-0"]], 0), pageOf([], 1)];
  pages[1].refs = [{ idx: 0, page: 1, coord: [72, 126] }];
  const sheets = pages.map((page) => sheetLines(page, "all"));
  const index = indexSheets(sheets, null);
  expect(index.sheets?.place(index.linkTarget(BODY.length))).toEqual({ page: 1, bbox: [72, 128, 522, 138] });
  expect(index.linkTarget(0)).toBe(-1);
});

test("a chapter's huge numeral does not hide the page's number", () => {
  const heads = [2, 3, 4].map((n): Placed[] => [[String(n), 72, 40]]);
  const opening: Placed[] = [
    ["1", 72, 60],
    ["1", 303, 750],
  ];
  const sheets = [opening, ...heads].map((extra, page) => sheetLines(pageOf(extra, page), "edges"));
  for (const line of sheets[0].lines) if (line.bbox[1] === 60) line.size = 60;
  expect(mapSheets(sheets).pages[0].marker).toEqual({ text: "1", bbox: [303, 750, 308, 760] });
});

test("numbered slide titles are not page numbers", () => {
  const sheets = count(1, 4, "Example #").map((title, page) => sheetLines(pageOf([[title, 72, 40]], page), "edges"));
  for (const line of sheets.flatMap(({ lines }) => lines)) if (line.bbox[1] === 40) line.size = 36;
  expect(labels(mapSheets(sheets))).toEqual([null, null, null, null]);
});
