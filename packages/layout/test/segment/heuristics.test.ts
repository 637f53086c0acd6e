import { describe, expect, test } from "vitest";
import { Sheet } from "./sheet.ts";

describe("overprint", () => {
  test("a line painted three times comes out once, with its double letters", () => {
    const sheet = new Sheet();
    for (const shift of [0, 0.3, 0.6]) sheet.write(50 + shift, 100, "Toll Hill 1100", { width: 0.25 });
    expect(sheet.texts()).toEqual(["Toll Hill 1100"]);
  });

  test("so does a word within a line, and a line painted letter by letter", () => {
    expect(new Sheet().write(50, 100, "do not").write(65.3, 100, "not enter").texts()).toEqual(["do not enter"]);
    const sheet = new Sheet();
    for (const [i, letter] of [..."Mill"].entries())
      sheet.write(50 + 5 * i, 100, letter).write(50.3 + 5 * i, 100, letter);
    expect(sheet.texts()).toEqual(["Mill"]);
  });

  test("a word painted four times at the start of a line comes out once", () => {
    const sheet = new Sheet();
    for (const shift of [0, 0.2, 0.4]) sheet.write(50 + shift, 100, "Tide");
    expect(sheet.write(50.1, 100, "Tide tables").texts()).toEqual(["Tide tables"]);
  });

  test("a shadow painted after other text goes too, and tags keep their glyphs", () => {
    const sheet = new Sheet().tag(0).column(50, 100, ["one", "two"]).column(50.5, 100.5, ["one", "two"]);
    const { blocks } = sheet.tag(1).write(50, 200, "x").read();
    expect(blocks.map((block) => [block.lines.length, block.lines[0].tag?.order])).toEqual([
      [2, 0],
      [1, 1],
    ]);
  });

  test("a scrap of a line goes, and the line stays whole", () => {
    expect(new Sheet().write(50, 100, "Ba").write(50, 100, "Barley").texts()).toEqual(["Barley"]);
  });

  test.each(["Rye_4_5", "_ye 4.5", "__e___5"])(
    "so does the scrap %s that a clip left, painted first or last",
    (scrap) => {
      const pen = { gap: 0.5 };
      expect(new Sheet().write(50, 100, scrap, pen).write(50, 100, "Rye 4.5").texts()).toEqual(["Rye 4.5"]);
      expect(new Sheet().write(50, 100, "Rye 4.5").write(50, 100, scrap, pen).texts()).toEqual(["Rye 4.5"]);
    },
  );

  test("different words over each other both stay", () => {
    expect(new Sheet().write(50, 100, "Paid").write(50, 100, "Pending").texts()).toEqual(["Paid\nPending"]);
  });

  test("glyphs without widths are not copies", () => {
    expect(new Sheet().write(50, 100, "aaab", { width: 0 }).texts()).toEqual(["aaab"]);
  });
});

describe("accents", () => {
  test.each([
    ["se˜_nor", "señor"],
    ["na¨_ıve", "naïve"],
    ["fete_´ x", "feté x"],
    ["let ¯_x be", "let x\u0304 be"],
  ])("%s is composed", (painted, text) => {
    expect(new Sheet().write(50, 100, painted, { gap: -0.5 }).texts()).toEqual([text]);
  });

  test("a sign that stands alone stays", () => {
    expect(new Sheet().write(50, 100, "`a` ~e x^n").texts()).toEqual(["`a` ~e x^n"]);
  });
});

describe("letter spacing", () => {
  test.each(["OF MICE", "SPRING_FAIR", "Contents"])("%s is kept in words", (text) => {
    expect(new Sheet().write(50, 100, text, { tracking: 0.3 }).texts()).toEqual([text.replace("_", " ")]);
  });

  test.each(["1_2_3_4_5_6", "A_B_C_D_E_F", "a_+_b_=_c", "is_a_b_of", "see_R_et_L_now"])(
    "%s keeps its spaces",
    (text) => {
      expect(new Sheet().write(50, 100, text).texts()).toEqual([text.replaceAll("_", " ")]);
    },
  );
});

test("ideographs placed one under the other are vertical writing", () => {
  const sheet = new Sheet()
    .column(300, 100, [..."春の山道"], { width: 1 })
    .column(285, 100, [..."鳥が鳴く"], { width: 1 });
  expect(sheet.texts()).toEqual(["春の山道\n鳥が鳴く"]);
  expect(sheet.spans()[0].bbox).toEqual([300, 92, 310, 138]);
});

describe("drop capitals", () => {
  const paragraph = (capital: string, first: string, indent = 0) =>
    new Sheet()
      .write(50, 112, capital, { size: 30 })
      .write(67 + indent, 100, first)
      .write(67, 112, "the second line")
      .column(50, 124, ["and the third one", "ends."]);

  test("the capital joins its word and the paragraph is one block", () => {
    expect(paragraph("B", "ees swarm in").texts()).toEqual([
      "Bees swarm in\nthe second line\nand the third one\nends.",
    ]);
    const [capital, rest] = paragraph("B", "ees swarm in").spans();
    expect([capital.charEndIdx, rest.charStartIdx]).toEqual([0, 1]);
  });

  test("a capital that is a word keeps its space", () => {
    expect(paragraph("A", "swarm of bees", 3).texts()[0]).toMatch(/^A swarm/);
    expect(paragraph("A", "fter the rain").texts()[0]).toMatch(/^After/);
  });
});

describe("hyphens", () => {
  test.each([
    ["the gar-", "dener digs", "the gardener\ndigs"],
    ["THE GAR-", "DENER DIGS", "THE GARDENER\nDIGS"],
    ["a 12-", "volt lamp", "a 12-volt\nlamp"],
    ["route A-", "7 north", "route A-7\nnorth"],
    ["the Franco-", "Swiss line", "the Franco-Swiss\nline"],
    ["sea-wall or sea-", "wall end", "sea-wall or sea-wall\nend"],
    ["goes door-", "to-door now", "goes door-to-door\nnow"],
    ["is self-", "made too", "is self-made\ntoo"],
    ["is self-", "ish too", "is selfish\ntoo"],
    ["both pre-", "and post-war", "both pre-\nand post-war"],
    ["a dash -", "then more", "a dash -\nthen more"],
    ["the gar\u00ad", "dener digs", "the gardener\ndigs"],
  ])("%s / %s", (first, second, text) => {
    expect(new Sheet().column(50, 100, [first, second]).texts()).toEqual([text]);
  });

  test("keepHyphens leaves the lines as printed", () => {
    const sheet = new Sheet().column(50, 100, ["the gar-", "dener bor\u00ad", "rows"]);
    expect(sheet.texts({ options: { keepHyphens: true } })).toEqual(["the gar-\ndener bor-\nrows"]);
  });

  test("a soft hyphen without width vanishes", () => {
    const sheet = new Sheet().write(50, 100, "wheel").write(75, 100, "\u00ad", { width: 0 }).write(75, 100, "bar");
    expect(sheet.write(90, 100, "\u00ad", { width: 0 }).write(50, 112, "row full").texts()).toEqual([
      "wheelbarrow\nfull",
    ]);
  });

  test("so does one that the next letter covers", () => {
    expect(new Sheet().write(50, 100, "wheel\u00ad_barrow", { gap: -0.5 }).texts()).toEqual(["wheelbarrow"]);
  });

  test("a word is not joined to the next column", () => {
    const sheet = new Sheet().write(50, 100, "the gar-").write(200, 100, "other side").write(50, 112, "dener");
    expect(sheet.texts()).toEqual(["the gar-\nother side\ndener"]);
  });
});
