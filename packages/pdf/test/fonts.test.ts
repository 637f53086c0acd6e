import { describe, expect, it } from "vitest";
import { pageOf, shownIn, stream } from "./support.ts";

const SIMPLE = "/Subtype/Type1/BaseFont/ABCDEF+Plain/FirstChar 1/Widths[500 600 700 800]";
const composite = (encoding: string, descendant = "") =>
  `/Subtype/Type0/Encoding${encoding}/DescendantFonts[<</Subtype/CIDFontType2/BaseFont/Wide${descendant}>>]`;
const JAPANESE = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)>>";
const words = (...values: number[]) => Buffer.from(values.flatMap((value) => [(value >> 8) & 0xff, value & 0xff]));

function trueType(tables: Record<string, Buffer>) {
  const entries = Object.entries(tables);
  let offset = 12 + 16 * entries.length;
  const directory = entries.map(([tag, table]) => {
    offset += table.length;
    return Buffer.concat([Buffer.from(tag), words(0, 0, 0, offset - table.length, 0, table.length)]);
  });
  return stream(Buffer.concat([words(1, 0, entries.length, 0, 0, 0), ...directory, ...Object.values(tables)]));
}

describe("simple fonts", () => {
  it("use their widths and their real name", async () => {
    const { glyphs } = await shownIn(`${SIMPLE}/Encoding<</Differences[1/a/b]>>`, "<0102>");
    expect(glyphs).toMatchObject([
      { char: "a", advance: 5, style: { font: { name: "Plain", weight: 400, italic: false } } },
      { char: "b", advance: 6, x: 105 },
    ]);
  });

  it.each([
    ["/Encoding/WinAnsiEncoding", "<80e9>", "€é"],
    ["/Encoding/MacRomanEncoding", "<8e>", "é"],
    ["/Encoding<</Differences[1/uni0416/u1F600/f_t.alt/afii10017]>>", "<01020304>", "Ж😀ftА"],
    ["/Encoding<</Differences[1/epsilon1 65/a65/uni00000024]>>", "<014142>", "ϵAB"],
    [`/Widths[${"0 ".repeat(27)}556 ${"0 ".repeat(73)}306]/Encoding<</Differences[21/a21 28/a28]>>`, "<1c15>", "fi–"],
    ["/BaseFont/Symbol", "(ab)", "αβ"],
    ["/BaseFont/ZapfDingbats", "(4)", "✔"],
    ["/BaseFont/#CB#CE#CC#E5/Encoding/WinAnsiEncoding", "<d6d041>", "中A"],
  ])("read %s", async (entries, string, text) => {
    expect(await shownIn(SIMPLE + entries, string)).toMatchObject({ text, flags: [] });
  });

  it("expand ligatures and presentation forms within one glyph, and drop control characters", async () => {
    const map = stream("4 beginbfchar <01> <FB03> <02> <FEFB> <03> <0009> <04> <00410000> endbfchar");
    const { text, glyphs } = await shownIn(`${SIMPLE}/ToUnicode 3 0 R`, "<01020304>", [map]);
    expect(text).toBe("ffi\u0644\u0627 A");
    expect(glyphs.map(({ joined }) => joined)).toEqual([0, 1, 1, 0, 1, 0, 0]);
  });

  it("keep an absurd width finite", async () => {
    const { glyphs } = await shownIn(`${SIMPLE}/FirstChar 97/Widths[${"9".repeat(60)}]`, "(a)");
    expect(glyphs[0].advance).toBe(1e7);
  });

  it("measure standard fonts that have no widths", async () => {
    const { glyphs } = await shownIn("/Subtype/TrueType/BaseFont/Arial,Bold", "(Wi)");
    expect(glyphs.map(({ advance }) => advance)).toEqual([9.44, 2.78]);
    expect(glyphs[0].style.spaceWidth).toBeCloseTo(2.78);
  });

  it("use the encoding built into a Type 1 program", async () => {
    const program = stream(
      "%!PS-AdobeFont-1.0\n/Encoding 256 array\ndup 1 /Gamma put\nreadonly def\ncurrentfile eexec",
    );
    expect((await shownIn(`${SIMPLE}/FontDescriptor<</FontFile 3 0 R>>`, "<01>", [program])).text).toBe("Γ");
  });

  it("use the encoding built into a CFF program", async () => {
    const index = (...data: number[]) => [0, 1, 1, 1, data.length + 1, ...data];
    const topDict = [139 + 25, 15, 139 + 28, 16, 139 + 31, 17];
    const [charsetWithQ, encodingFromOne, twoOutlines] = [
      [0, 0, 50],
      [0, 1, 1],
      [0, 2, 1, 1, 2, 3, 14, 14],
    ];
    const head = [1, 0, 4, 1, ...index(65), ...index(...topDict), 0, 0, 0, 0];
    const program = stream(Uint8Array.from([...head, ...charsetWithQ, ...encodingFromOne, ...twoOutlines]));
    expect((await shownIn(`${SIMPLE}/FontDescriptor<</FontFile3 3 0 R>>`, "<01>", [program])).text).toBe("Q");
  });

  it("use a symbolic TrueType program's cmap and post tables", async () => {
    const cmap = words(0, 1, 3, 0, 0, 12, 6, 12, 0, 0xf001, 1, 1);
    const post = Buffer.concat([words(2, 0), Buffer.alloc(28), words(2, 0, 258), Buffer.from("\x05alpha")]);
    const font = `${SIMPLE}/Subtype/TrueType/FontDescriptor<</Flags 4/FontFile2 3 0 R>>`;
    expect((await shownIn(font, "<01>", [trueType({ cmap, post })])).text).toBe("α");
  });

  it("size a Type 3 font by its glyphs when its matrix says nothing", async () => {
    const fonts =
      "/T<</Subtype/Type3/FontMatrix[1 0 0 -1 0 0]/FirstChar 97/Widths[50]/Encoding<</Differences[97/a]>>>>";
    const { glyphs } = await pageOf("BT /T .12 Tf 1 0 0 -1 50 50 Tm (a) Tj ET", { fonts });
    expect(glyphs[0]).toMatchObject({
      char: "a",
      advance: 6,
      style: { font: { size: 12 }, ascent: expect.closeTo(9.6) },
    });
  });

  it("read small capitals and old-style figures as plain letters and digits", async () => {
    const font = `${SIMPLE}/Encoding<</Differences[97/Asmall/Eacutesmall/sevenoldstyle]>>`;
    expect((await shownIn(font, "(abc)")).text).toBe("aé7");
    const cmap = stream("1 beginbfrange <63> <64> <F737> endbfrange");
    expect((await shownIn(`${font}/ToUnicode 3 0 R`, "(cd)", [cmap])).text).toBe("7\uf738");
  });

  it.each([
    ["Minion-SemiboldIt", "", { weight: 600, bold: true, italic: true }],
    ["CMBX10", "", { bold: true, italic: false }],
    ["Adv0a1b.BI", "", { bold: true, italic: true }],
    ["CMTT10", "", { bold: false, monospace: true }],
    ["MonotypeCorsiva", "", { monospace: false }],
    ["F1", "/FontWeight 700/ItalicAngle -12/Flags 33", { bold: true, italic: true, monospace: true, flags: 33 }],
  ])("describe %s", async (name, descriptor, font) => {
    const { glyphs } = await shownIn(`${SIMPLE}/BaseFont/${name}/FontDescriptor<<${descriptor}>>`, "(a)");
    expect(glyphs[0].style.font).toMatchObject(font);
  });
});

describe("composite fonts", () => {
  it("read ToUnicode ranges, and both forms of widths", async () => {
    const map = stream("2 beginbfrange <0001> <0002> <0061> <0401> <0402> [<D835DC00> <007A>] endbfrange");
    const font = `${composite("/Identity-H", "/DW 900/W[1[100 200] 1026 1030 300]")}/ToUnicode 3 0 R`;
    const { text, glyphs } = await shownIn(font, "<00010002040104020001>", [map]);
    expect(text).toBe("ab𝐀za");
    expect(glyphs.map(({ advance }) => advance)).toEqual([1, 2, 4.5, 4.5, 3, 1]);
  });

  it("load a predefined CMap, with codes of mixed length", async () => {
    expect((await shownIn(composite("/90ms-RKSJ-H", JAPANESE), "<93fa41967b>")).text).toBe("日A本");
  });

  it("read an embedded CMap that builds on a predefined one", async () => {
    const cmap = stream("/90ms-RKSJ-H usecmap 1 begincidchar <41> 843 endcidchar");
    expect((await shownIn(composite(" 3 0 R", JAPANESE), "<4193fa>", [cmap])).text).toBe("あ日");
  });

  it("read four-byte codes", async () => {
    const map = stream(
      "1 begincodespacerange <00000000> <FFFFFFFF> endcodespacerange 1 beginbfchar <D840DC0B> <0041> endbfchar",
    );
    expect((await shownIn(`${composite(" 3 0 R")}/ToUnicode 3 0 R`, "<D840DC0B>", [map])).text).toBe("A");
    expect((await shownIn(composite("/UniJIS-UTF16-H"), "<D840DC0B3042>")).text).toBe("𠀋あ");
  });

  it("write downward in vertical mode", async () => {
    const { glyphs } = await shownIn(composite("/90ms-RKSJ-V", JAPANESE), "<93fa967b>");
    expect(glyphs[1]).toMatchObject({ x: 100, y: 102, style: { vertical: true, directionY: 1, rotation: 0 } });
  });

  it("read a TrueType program's cmap backward", async () => {
    const cmap = words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 0, 0, 0, 0x417, 0xffff, 0, 0x416, 0xffff, 5 - 0x416, 1, 0, 0);
    const font = composite("/Identity-H", "/FontDescriptor<</FontFile2 3 0 R>>");
    expect((await shownIn(font, "<00050006>", [trueType({ cmap })])).text).toBe("ЖЗ");
  });

  it("know the glyph order of common fonts that are not embedded", async () => {
    expect((await shownIn(composite("/Identity-H", "/BaseFont/Verdana"), "<00240044>")).text).toBe("Aa");
  });

  it("give no text for an unmapped control code that takes no room", async () => {
    expect((await shownIn(composite("/Identity-H", "/W[1[0]]"), "<00410001>")).text).toBe("A");
  });

  it("flag a page whose font has no mapping", async () => {
    expect(await shownIn(composite("/Identity-H"), "<00010041>")).toMatchObject({
      text: "\ufffdA",
      flags: ["unmappedFont"],
    });
  });
});
