import { createContext } from "@pagewise/core";
import { describe, expect, it } from "vitest";
import { openPdf } from "../src/index.ts";
import { edited, pageOf, pdfOf, read, stream, textAt } from "./support.ts";

const RECT = "/Rect[100 600 300 620]";

describe("annotations", () => {
  const field = (entries: string) => `<</Subtype/Widget${RECT}/FT/Tx/DA(/Helv 10 Tf)${entries}>>`;
  const shown = (annotation: string, catalog = "") => {
    const appearance = stream("BT /R 10 Tf 2 5 Td (drawn) Tj ET", "/Subtype/Form/BBox[0 0 200 20]");
    return pageOf("", { page: `/Annots[${annotation}]`, objects: [appearance], catalog });
  };

  it.each([
    [field("/V(typed)/AP<</N 3 0 R>>"), "drawn"],
    [field("/V(typed)"), "typed"],
    [field("/Parent<</V<FEFF0416>>>"), "Ж"],
    [field("/V(secret)/Ff 8192"), ""],
    [field("/V(typed)/F 2"), ""],
    [field("/FT/Ch/V(n)/Opt[[(s)(South)][(n)(North)]]"), "North"],
    [field("/FT/Btn/AS/On/AP<</N<</On 3 0 R>>>>"), "drawn"],
    [`<</Subtype/FreeText${RECT}/Contents(remark)>>`, "remark"],
  ])("shows %s", async (annotation, text) => {
    expect((await shown(annotation)).text).toBe(text);
  });

  it("places an appearance in its rectangle", async () => {
    expect((await shown(field("/AP<</N 3 0 R>>"))).glyphs[0]).toMatchObject({ x: 102, y: 187 });
  });

  it("prefers the value where appearances are declared stale", async () => {
    expect((await shown(field("/V(typed)/AP<</N 3 0 R>>"), "/AcroForm<</NeedAppearances true>>")).text).toBe("typed");
  });

  it("wraps a multi-line value", async () => {
    const { glyphs } = await shown(field(`/Ff 4096/V(${"word ".repeat(12)})`));
    expect(new Set(glyphs.map(({ y }) => y)).size).toBe(2);
  });
});

describe("navigation", () => {
  const link = (entries: string) => `<</Subtype/Link${RECT}${entries}>>`;
  // The two pages are objects 5 and 7.
  const bytes = pdfOf(["", ""], {
    catalog:
      "/Names<</Dests<</Names[(end)[7 0 R/FitH 92]]>>>>/Outlines<</First 3 0 R>>" +
      "/PageLabels<</Nums[0<</S/r/St 4>>1<</S/D/P(F-)>>]>>",
    objects: ["<</Title(One)/Dest(end)/First 4 0 R>>", "<</Title<FEFF03A9>/Next 3 0 R>>"],
    page: `/Annots[${link("/A<</S/URI/URI(https://example.org/)>>")}${link("/Dest[7 0 R/XYZ 10 700 0]")}${link("/A<</S/GoTo/D(end)>>")}]`,
  });

  it("gives links and their targets, only when they are wanted", async () => {
    const { pages } = await read(bytes, {}, ["links"]);
    expect(pages[0].links.map(({ url }) => url)).toEqual(["https://example.org/", "#page-1-0", "#page-1-1"]);
    expect(pages[0].links[0].bbox).toEqual([100, 172, 300, 192]);
    expect((await read(bytes)).pages[0].links).toEqual([]);
  });

  it("gives a page the same targets when it is read alone", async () => {
    const page = await (await openPdf(bytes)).readPage(1, createContext({ wants: new Set(["links"]) }));
    expect(page.refs).toEqual([
      { idx: 0, page: 1, coord: [10, 92] },
      { idx: 1, page: 1, coord: [0, 700] },
    ]);
  });

  it("reads an outline that loops, and page labels", async () => {
    const document = await openPdf(bytes);
    expect(document.outline()).toEqual([
      { title: "One", level: 1, page: 1, y: 700 },
      { title: "Ω", level: 2, page: null, y: null },
    ]);
    expect(document.pageLabels()).toEqual(["iv", "F-1"]);
  });

  it("reads metadata", async () => {
    const document = await openPdf(
      edited(pdfOf(""), (text) => text.replace("/Root", "/Info<</Title(Tides)/Author()>>/Root")),
    );
    expect(document.metadata()).toEqual({ title: "Tides" });
    expect(document.pageLabels()).toBeNull();
  });
});

it("tags runs of glyphs with their block in the structure tree", async () => {
  const marked = (mark: string, text: string) => `${mark} ${textAt(9, 20, text)} EMC `;
  const content = marked("/P<</MCID 0>>BDC", "ab") + marked("/P<</MCID 1>>BDC", "c") + marked("/Artifact BMC", "d");
  const kids = "<</S/Head/K<</S/Span/K 1>>>> <</S/TD/K<</S/P/K[<</MCID 0>>]>>>>";
  const catalog = `/StructTreeRoot<</RoleMap<</Head/H1>>/K<</S/Document/Pg 3 0 R/K[${kids}]>>>>`;
  const { pages } = await read(pdfOf(content, { catalog }), {}, ["tags"]);
  expect(pages[0].tags).toMatchObject([
    { start: 0, tag: { type: "TD", order: 1 } },
    { start: 2, tag: { type: "H1", order: 0 } },
    { start: 3, tag: { type: "Artifact", order: -1 } },
    { start: 4, tag: undefined },
  ]);
});
