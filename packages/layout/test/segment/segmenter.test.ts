import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { segmenter } from "../../src/segment/index.ts";
import { Sheet, spansIn } from "./sheet.ts";

const keepChars = { options: { keepChars: true } };
const backwards = (text: string) => [...text].reverse().join("");

describe("words", () => {
  test("a gap is a space, and a kern is not", () => {
    const sheet = new Sheet().write(50, 100, "ripe_pears", { gap: 0.17 }).write(50, 112, "or_chard", { gap: 0.06 });
    expect(sheet.write(50, 124, "WA_VE", { gap: -0.15 }).texts()).toEqual(["ripe pears\norchard\nWAVE"]);
  });

  test("a space that the next letter covers is no space", () => {
    expect(new Sheet().write(50, 100, "tim _ber yard", { gap: -0.5 }).texts()).toEqual(["timber yard"]);
  });

  test("no space is made up between ideographs, but Korean has them", () => {
    expect(new Sheet().write(50, 100, "山_川_と_海", { width: 1, gap: 0.4 }).texts()).toEqual(["山川と海"]);
    expect(new Sheet().write(50, 100, "푸른_바다", { width: 1, gap: 0.4 }).texts()).toEqual(["푸른 바다"]);
  });

  test("nor between an ideograph and a digit a quarter of an em away", () => {
    expect(new Sheet().write(50, 100, "第_3_章", { width: 1 }).texts()).toEqual(["第3章"]);
  });

  test("outer spaces go, but for the indent of monospaced text", () => {
    expect(new Sheet().write(50, 100, "  plain ").spans()).toMatchObject([
      { text: "plain\n", bbox: [60, 92, 85, 102] },
    ]);
    expect(new Sheet().column(50, 100, ["if x:", "  go "], { monospace: true }).texts()).toEqual(["if x:\n  go"]);
  });

  test("each word has its place in the text and on the page, when asked for", () => {
    const wants = new Set(["words"]);
    expect(new Sheet().write(50, 100, "ab cde").read({ wants }).blocks[0].lines[0].words).toEqual([
      0, 2, 50, 60, 3, 6, 65, 80,
    ]);
    const upward = new Sheet().write(50, 100, "ab c", { angle: 270 }).read({ wants });
    expect(upward.blocks[0].lines[0].words).toEqual([0, 2, 90, 100, 3, 4, 80, 85]);
  });

  test("the word gap is an option", () => {
    const page = new Sheet().write(50, 100, "a_b").read({}, [segmenter({ wordGap: 0.3 })]);
    expect(spansIn(page)[0].text).toBe("ab\n");
    expect(() => segmenter({ wordgap: 1 } as never)).toThrow(/no option "wordgap"/);
  });
});

describe("lines", () => {
  test("a wide gap parts cells, which stay in one block", () => {
    expect(new Sheet().write(50, 100, "Oats").write(120, 100, "14").texts()).toEqual(["Oats\n14"]);
  });

  test("a list's marker stays with its item", () => {
    const sheet = new Sheet().write(50, 100, "•").write(70, 100, "Flour").write(50, 112, "2.").write(75, 112, "Yeast");
    expect(sheet.texts().join("\n")).toBe("• Flour\n2. Yeast");
  });

  test("a loosely justified line stays whole", () => {
    const sheet = new Sheet().write(50, 100, "a line that is full").write(50, 112, "few_words_fit", { gap: 2 });
    expect(sheet.texts()).toEqual(["a line that is full\nfew words fit"]);
  });

  test.each([
    [90, [98, 200, 108, 220]],
    [180, [80, 198, 100, 208]],
    [270, [92, 180, 102, 200]],
  ])("text at %i degrees has its box on the page", (angle, bbox) => {
    expect(new Sheet().write(100, 200, "mast", { angle }).spans()).toMatchObject([
      { text: "mast\n", rotation: angle, bbox },
    ]);
  });

  test("vertical writing reads down each column", () => {
    const pen = { vertical: true, width: 1 };
    const sheet = new Sheet().write(300, 50, "春の山道", pen).write(286, 50, "鳥が鳴く", pen);
    expect(sheet.texts()).toEqual(["春の山道\n鳥が鳴く"]);
    expect(sheet.read().blocks[0].lines[0]).toMatchObject({ vertical: true, bbox: [295, 50, 305, 90] });
  });

  test("a line has the tag of its glyphs", () => {
    const page = new Sheet().tag(0, "H1").write(50, 100, "Title").tag(1).write(50, 150, "Body").read();
    expect(page.blocks.map((block) => block.lines[0].tag?.type)).toEqual(["H1", "P"]);
  });
});

describe("spans", () => {
  test("scripts stay in their line and are marked", () => {
    const sheet = new Sheet().write(50, 100, "10 m").write(70, 96, "3", { size: 7 }).write(73.5, 100, " of SO");
    sheet.write(103.5, 102, "2", { size: 7 });
    expect(sheet.spans().map((span) => [span.text, span.superscript, span.subscript])).toEqual([
      ["10 m", false, false],
      ["3", true, false],
      [" of SO", false, false],
      ["2\n", false, true],
    ]);
  });

  test("a link covers its words and no others", () => {
    const sheet = new Sheet().write(50, 100, "see the ").write(90, 100, "map", { bold: true }).write(105, 100, " here");
    sheet.page.links.push({ bbox: [69, 90, 106, 103], url: "https://example.com/" });
    expect(sheet.spans().map((span) => [span.text, span.url !== ""])).toEqual([
      ["see ", false],
      ["the ", true],
      ["map", true],
      [" here\n", false],
    ]);
  });

  test("characters are counted in code points", () => {
    const [first, second] = new Sheet().column(50, 100, ["a𝛼", "b"]).spans(keepChars);
    expect(first.chars?.map(({ char, bbox }) => [char, bbox[0], bbox[2]])).toEqual([
      ["a", 50, 55],
      ["𝛼", 55, 60],
      ["\n", 60, 60],
    ]);
    expect([first.charEndIdx, second.charStartIdx]).toEqual([2, 3]);
  });

  test("invisible text is marked", () => {
    expect(new Sheet().write(50, 100, "scan", { invisible: true }).spans()[0].invisible).toBe(true);
  });
});

describe("right to left", () => {
  test("Hebrew comes out in logical order, with numbers and Latin unturned", () => {
    const sheet = new Sheet().write(
      50,
      100,
      `${backwards("גדולים")} Volvo ${backwards("מנועי")} 12 ${backwards("קנינו")}`,
    );
    expect(sheet.texts()).toEqual(["קנינו 12 מנועי Volvo גדולים"]);
  });

  test("each letter keeps its box, also within a ligature", () => {
    const [span] = new Sheet().write(50, 100, ["م", "لا", "س"]).spans(keepChars);
    expect(span.text).toBe("سلام\n");
    expect(span.chars?.map(({ bbox }) => bbox[0])).toEqual([60, 57.5, 55, 50, 50]);
  });

  test("letters painted in the order of reading give the same text", () => {
    const sheet = new Sheet();
    for (const [i, letter] of [..."בוקר טוב"].entries()) sheet.write(200 - 5 * i, 100, letter);
    expect(sheet.texts()).toEqual(["בוקר טוב"]);
  });

  test.each(["(םי) ףוח", ")םי( ףוח"])("brackets open first, however %s names them", (painted) => {
    expect(new Sheet().write(50, 100, painted).texts()).toEqual(["חוף (ים)"]);
  });

  test("a vowel mark follows its letter", () => {
    expect(new Sheet().write(50, 100, "بت").write(56, 100, "\u064e", { width: 0 }).texts()).toEqual(["ت\u064eب"]);
  });
});

describe("paragraphs", () => {
  const full = "A line that fills the measure";
  const counts = (sheet: Sheet) => sheet.read().blocks.map((block) => block.lines.length);

  test("extra space parts them, but even double spacing does not", () => {
    expect(counts(new Sheet().column(50, 100, [full, full]).column(50, 130, [full, full]))).toEqual([2, 2]);
    expect(counts(new Sheet().write(50, 100, full).write(50, 122, full).write(50, 144, full))).toEqual([3]);
  });

  test("an indent starts one", () => {
    const sheet = new Sheet().column(50, 100, [full, full, "end."]).write(65, 136, full.slice(3)).write(50, 148, full);
    expect(counts(sheet)).toEqual([3, 2]);
  });

  test("hanging items are one each", () => {
    const sheet = new Sheet().write(50, 100, full).column(65, 112, [full.slice(3), "end."]);
    expect(counts(sheet.write(50, 136, full).write(65, 148, "end."))).toEqual([3, 2]);
  });

  test("a sentence that hangs under the last of several bullets goes on", () => {
    expect(counts(new Sheet().column(50, 100, ["• One", `• ${full}`]).write(60, 124, "and more"))).toEqual([3]);
  });

  test("a short last line ends one", () => {
    const long = `It is ${full} and ${full}`;
    expect(counts(new Sheet().column(50, 100, [long, "to the end.", long, "to the end."]))).toEqual([2, 2]);
  });

  test("the ragged edge of right-to-left text is no indent", () => {
    const sheet = new Sheet();
    for (const [i, length] of [30, 30, 27, 30].entries())
      sheet.write(300 - 5 * length, 100 + 12 * i, "א".repeat(length));
    expect(counts(sheet)).toEqual([4]);
  });

  test("a bold or larger line stands alone", () => {
    expect(counts(new Sheet().write(50, 100, "Aims", { bold: true }).column(50, 112, [full, full]))).toEqual([1, 2]);
    expect(counts(new Sheet().write(50, 100, "Aims", { size: 12 }).column(50, 112, [full, full]))).toEqual([1, 2]);
  });
});

test("no letter is lost or added, and indexes run on, wherever glyphs stand", () => {
  const place = fc.integer({ min: 0, max: 60 });
  const stroke = fc.tuple(
    place,
    place,
    fc.stringMatching(/^[a-cאב1 ]{1,6}$/),
    fc.constantFrom(0, 90, 30),
    fc.constantFrom(0, 7, 10),
  );
  const property = fc.property(fc.array(stroke, { maxLength: 12 }), (strokes) => {
    const sheet = new Sheet();
    for (const [x, y, text, angle, size] of strokes) sheet.write(x, y, text, { angle, size });
    const spans = spansIn(sheet.read(keepChars, [segmenter()]));
    const letters = (text: string) => [...text.replace(/\s/g, "")].sort();
    expect(letters(spans.map((span) => span.text).join(""))).toEqual(letters(strokes.map((each) => each[2]).join("")));
    const chars = spans.flatMap((span) => span.chars ?? []);
    expect(chars.map((char) => char.charIdx)).toEqual(chars.map((_, i) => i));
    expect(chars.every(({ bbox }) => bbox[0] <= bbox[2] && bbox[1] <= bbox[3])).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a note's mark that is painted after its line goes into the room left for it", () => {
  const sheet = new Sheet().write(50, 100, "the Act_ was passed", { gap: 0.3 }).write(85, 95.5, "1", { size: 6 });
  expect(sheet.spans().map(({ text, superscript }) => [text, superscript])).toEqual([
    ["the Act", false],
    ["1", true],
    [" was passed\n", false],
  ]);
});

test("small text over a word stays a line of its own", () => {
  const sheet = new Sheet().write(50, 100, "the Act was passed").write(70, 95.5, "1", { size: 6 });
  expect(sheet.spans().map(({ text }) => text)).toEqual(["the Act was passed\n", "1\n"]);
});

test("a wrapped item of a closely set list keeps its second line", () => {
  const sheet = new Sheet().column(50, 100, ["• Ropes", "• Chains, as sold by the"]).write(60, 124, "Harbour Board");
  expect(sheet.texts()).toEqual(["• Ropes\n• Chains, as sold by the\nHarbour Board"]);
});

test("a short line in another font, between two sentences, opens a paragraph", () => {
  const [before, after] = ["The boat was back in the harbour by noon.", "Each sounding was taken twice over, and"];
  const sheet = new Sheet().write(50, 100, before).write(50, 112, "Taking the depths", { size: 9.5 });
  expect(sheet.write(50, 124, after).texts()).toEqual([before, `Taking the depths\n${after}`]);
});

test("small text that stands low before a line is no part of it", () => {
  const sheet = new Sheet().write(50, 100, "Tides").write(41, 104, "new", { size: 6 });
  expect(sheet.spans().map(({ text }) => text)).toEqual(["Tides\n", "new\n"]);
});
