import { describe, expect, it } from "vitest";
import { pageOf, pdfOf, read, stream, textAt } from "./support.ts";

/** Courier's glyphs are 6 points wide at this size. */
const mono = (operators: string) => `BT /M 10 Tf 100 700 Td ${operators} ET`;
const places = async (operators: string) => (await pageOf(mono(operators))).glyphs.map(({ x, y }) => [x, y]).join(" ");
const form = (content: string, entries = "") => stream(content, `/Subtype/Form/BBox[0 0 612 792]${entries}`);

describe("text operators", () => {
  it.each([
    ["(ab) Tj (c) Tj", "100,92 106,92 112,92"],
    ["[(a) -1000 (b) 500] TJ (c) Tj", "100,92 116,92 117,92"],
    ["[-1000] TJ (a) Tj", "110,92"],
    ["[(a) 0 Tc -1000 (b)] TJ", "100,92 116,92"],
    ["2 Tc 5 Tw (a b) Tj", "100,92 108,92 121,92"],
    ["50 Tz (ab) Tj", "100,92 103,92"],
    ["3 Ts (a) Tj", "100,89"],
    ["(a) Tj 5 -12 TD (b) Tj T* (c) Tj", "100,92 105,104 105,116"],
    ["12 TL (a) ' 4 1 (b c) \"", "100,104 100,116 107,116 118,116"],
    ["2 0 0 2 10 20 Tm (ab) Tj", "10,772 22,772"],
    ["--5 .5 Td (a) Tj", "95,91.5"],
    ["% (comment) Tj\n0 0Td(a)Tj", "100,92"],
  ])("places %s", async (operators, expected) => {
    expect(await places(operators)).toBe(expected);
  });

  it("reads escapes, nested parentheses and odd hex strings", async () => {
    expect((await pageOf(mono("(\\101\\(x\\\n(y)) Tj <4 2 5> Tj"))).text).toBe("A(x(y)BP");
  });

  it("gives the displayed size, and one font object for equal fonts", async () => {
    const { glyphs } = await pageOf("BT /B 1 Tf 12 0 0 12 50 50 Tm (a) Tj /B 12 Tf 1 0 0 1 9 9 Tm 80 Tz (b) Tj ET");
    expect(glyphs[0].style.font).toMatchObject({ name: "Helvetica-Bold", size: 12, weight: 700, bold: true });
    expect(glyphs[1].style.font).toBe(glyphs[0].style.font);
  });

  it("marks invisible text", async () => {
    const { glyphs } = await pageOf(mono("3 Tr (a) Tj 0 Tr (b) Tj"));
    expect(glyphs.map(({ style }) => style.invisible)).toEqual([true, false]);
  });

  it("takes a font from a graphics state dictionary", async () => {
    const resources = "/ExtGState<</G<</Font[<</Subtype/Type1/BaseFont/Courier>> 7]>>>>";
    const { glyphs } = await pageOf("/G gs BT 9 9 Td (a) Tj ET", { resources });
    expect(glyphs[0].style.font).toMatchObject({ name: "Courier", size: 7, monospace: true });
  });

  it("steps over inline images whose data looks like operators", async () => {
    const raw = "BI /W 12 /H 1 /BPC 8 /CS /G ID  EI (x) Tj  \nEI ";
    const filtered = "BI /W 9 /H 9 /F /DCT ID \xff EI \x01\xfe(y) Tj\nEI ";
    expect((await pageOf(mono(`${raw}(a) Tj ${filtered}(b) Tj`))).text).toBe("ab");
  });

  it("reports an inline image that never ends", async () => {
    expect(await pageOf(mono("(a) Tj BI /F /A85 ID abc EI (b) Tj"))).toMatchObject({ text: "a", flags: ["damaged"] });
  });
});

describe("the displayed page", () => {
  it("starts at the crop box's corner, turned and scaled", async () => {
    const page = await pageOf(mono("(a) Tj"), { page: "/CropBox[50 600 250 750]/Rotate 90/UserUnit 2" });
    expect(page).toMatchObject({ width: 300, height: 400, rotation: 90 });
    expect(page.glyphs[0]).toMatchObject({ x: 200, y: 100, advance: 12, style: { rotation: 90, directionY: 1 } });
  });

  it("drops glyphs wholly outside the page or a clip, unless asked to keep them", async () => {
    const bytes = pdfOf(
      `${textAt(700, 50, "off")} q 0 0 110 792 re W n ${mono("(abcd) Tj")} Q ${textAt(300, 50, "e")}`,
    );
    expect((await read(bytes)).texts).toEqual(["abe"]);
    expect((await read(bytes, {}, ["rules"])).texts).toEqual(["abe"]);
    expect((await read(bytes, { keepHidden: true })).texts).toEqual(["offabcde"]);
  });

  it("drops hidden layers", async () => {
    const marked = (name: string) => `/OC /${name} BDC ${textAt(9, 20, name)} EMC `;
    const bytes = pdfOf(["a", "b", "c", "d"].map(marked).join(""), {
      catalog: "/OCProperties<</OCGs[3 0 R 4 0 R]/D<</OFF[4 0 R]>>>>",
      objects: ["<</Type/OCG>>", "<</Type/OCG>>"],
      resources: "/Properties<</a 3 0 R/b 4 0 R/c<</OCGs[3 0 R 4 0 R]/P/AllOn>>/d<</VE[/Not 4 0 R]>>>>",
    });
    expect((await read(bytes)).texts).toEqual(["ad"]);
    expect((await read(bytes, { keepHidden: true })).texts).toEqual(["abcd"]);
  });

  it("flags a page that is only a picture", async () => {
    const parts = { objects: [stream("x", "/Subtype/Image")], resources: "/XObject<</P 3 0 R>>" };
    const picture = "q 600 0 0 780 0 0 cm /P Do Q ";
    const { pages, diagnostics } = await read(pdfOf([picture, picture + textAt(9, 20, "a"), ""], parts));
    expect(pages.map(({ flags }) => flags)).toEqual([["scanned"], [], []]);
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "scanned-page", page: 0 }]);
  });
});

describe("ActualText", () => {
  it("replaces the glyphs that differ, and leaves the others their places", async () => {
    const { text, glyphs } = await pageOf(mono("/Span<</ActualText(affix)>>BDC (a#x) Tj EMC (!) Tj"));
    expect(text).toBe("affix!");
    expect(glyphs.map(({ x }) => x)).toEqual([100, 106, 108, 110, 112, 118]);
  });

  it("uses the outermost, and makes an empty hyphen soft", async () => {
    const nested = "/A<</ActualText<FEFF03A9>>>BDC /B<</ActualText(no)>>BDC (x) Tj EMC EMC";
    expect((await pageOf(mono(`${nested} /C<</ActualText()>>BDC (-) Tj EMC`))).text).toBe("Ω\u00ad");
  });
});

describe("forms", () => {
  const resources = "/XObject<</A 3 0 R/B 4 0 R>>";

  it("run under their own matrix and resources, and leak no state", async () => {
    const own = "/Matrix[2 0 0 2 10 0]/Resources<</Font<</M<</Subtype/Type1/BaseFont/Times-Roman>>>>>>";
    const objects = [form("Q Q 1 0 0 1 5 5 cm BT /M 10 Tf (a) Tj ET q", own)];
    const { glyphs } = await pageOf(`/A Do ${mono("(b) Tj")}`, { objects, resources });
    expect(glyphs).toMatchObject([
      { x: 20, y: 782, style: { font: { name: "Times-Roman", size: 20 } } },
      { x: 100, y: 92, style: { font: { name: "Courier" } } },
    ]);
  });

  it("show their text on every page, through forms that have none of their own", async () => {
    const objects = [form("/B Do"), form(textAt(9, 20, "a"))];
    expect((await read(pdfOf(["/A Do", "/A Do", "/A Do"], { objects, resources }))).texts).toEqual(["a", "a", "a"]);
  });

  it("run once if they draw themselves", async () => {
    expect((await pageOf("/A Do", { objects: [form(`${textAt(9, 20, "a")}/A Do /A Do`)], resources })).text).toBe("a");
  });

  it("are refused when they multiply or nest past the limits", async () => {
    const levels = Array.from({ length: 40 }, (_, i) =>
      form("/A Do /A Do", `/Resources<</XObject<</A ${i + 4} 0 R>>>>`),
    );
    const bytes = pdfOf("/A Do", { objects: [...levels, form(textAt(900, 20, "a"))], resources });
    await expect(read(bytes, { limits: { decodedBytes: 100_000 } })).rejects.toThrow("decodedBytes limit");
    await expect(read(bytes, { limits: { formDepth: 9 } })).rejects.toThrow("formDepth limit");
  });
});

describe("drawings", () => {
  it("sorts rules, fills and figures, only when they are wanted", async () => {
    const paths = "2 w 10 700 m 110 700 l S 10 600 100 1 re f .5 g 10 500 50 50 re f 1 g 0 0 99 99 re f 0 0 m 9 9 l S";
    expect((await read(pdfOf(paths), {}, ["rules"])).pages[0].drawings).toEqual({
      rules: [
        [10, 91, 110, 93],
        [10, 191, 110, 192],
      ],
      fills: [[10, 242, 60, 292]],
      figures: [[0, 783, 9, 792]],
    });
    expect((await pageOf(paths)).drawings).toBeUndefined();
  });
});
