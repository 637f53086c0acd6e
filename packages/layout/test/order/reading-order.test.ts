import { joinLines, lineText, type Page } from "@pagewise/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sortPage } from "../../src/order/index.ts";
import { Sheet, spansIn } from "../segment/sheet.ts";

/** Lines of running text, 150 points wide, that begin with `name`. */
const prose = (name: string, count = 4) =>
  Array.from({ length: count }, () => `${name} runs on and on`.padEnd(30, "n"));

function sorted(sheet: Sheet, change?: (page: Page) => void) {
  const page = sheet.read({ options: { keepChars: true } });
  change?.(page);
  sortPage(page);
  return page;
}

/** The first word of each block. */
const order = (sheet: Sheet) =>
  sorted(sheet)
    .blocks.map((block) => lineText(block.lines[0]).split(" ")[0])
    .join(" ");

test("columns written row by row are read one after the other", () => {
  const sheet = new Sheet();
  const left = [
    "the ferry leaves at dawn and",
    "crosses to the isle in a lei-",
    "surely hour or so, whatever",
    "the tide.",
  ];
  for (const [i, line] of left.entries())
    sheet.write(50, 200 + 12 * i, line).write(220, 200 + 12 * i, prose("right")[i]);
  const page = sorted(sheet);
  expect(page.blocks.map((block) => joinLines(block.lines, " "))).toEqual([
    "the ferry leaves at dawn and crosses to the isle in a leisurely hour or so, whatever the tide.",
    prose("right").join(" "),
  ]);
  const chars = spansIn(page).flatMap((span) => span.chars ?? []);
  expect(chars.map((char) => char.charIdx)).toEqual(chars.map((_, i) => i));
});

test("numbers in the margin of such columns stay with their lines", () => {
  const sheet = new Sheet();
  for (let i = 0; i < 4; i++) {
    const y = 200 + 12 * i;
    sheet
      .write(30, y, `${i}`)
      .write(50, y, prose("a")[0])
      .write(230, y, `${i + 4}`)
      .write(250, y, prose("b")[0]);
  }
  const starts = sorted(sheet).blocks.flatMap((block) => block.lines.map((line) => lineText(line)[0]));
  expect(starts.join("")).toBe("0a1a2a3a4b5b6b7b");
});

test("columns whose lines alternate need not share baselines", () => {
  const sheet = new Sheet();
  for (let i = 0; i < 6; i++)
    sheet.write(50, 200 + 14 * i, prose("left")[0]).write(220, 207 + 14 * i, prose("right")[0]);
  expect(order(sheet)).toBe("left right");
});

test.each(["Title that spans all of the three columns here", "Title"])("%s comes first, then the columns", (title) => {
  const sheet = new Sheet().column(390, 200, prose("c")).column(50, 200, prose("a")).column(220, 200, prose("b"));
  expect(order(sheet.write(295 - 4.5 * title.length, 170, title, { size: 18 }))).toBe("Title a b c");
});

test("a column under a figure comes before one that starts higher", () => {
  const sheet = new Sheet().column(220, 150, prose("c")).column(220, 210, prose("d", 12));
  expect(order(sheet.write(50, 260, "a caption").column(50, 290, prose("b")))).toBe("a b c d");
});

test("gaps that happen to line up do not cut the columns", () => {
  const sheet = new Sheet().column(50, 200, prose("a")).column(50, 300, prose("b"));
  expect(order(sheet.column(220, 200, prose("c")).column(220, 300, prose("d")))).toBe("a b c d");
});

test("panels that the file reads across stay so", () => {
  const sheet = new Sheet().column(50, 200, prose("a")).column(220, 200, prose("b"));
  expect(order(sheet.column(50, 300, prose("c")).column(220, 300, prose("d")))).toBe("a b c d");
});

test("running heads are not part of a column", () => {
  const sheet = new Sheet().write(50, 770, "foot").write(340, 40, "head").column(50, 70, prose("a", 55));
  expect(order(sheet.column(220, 70, prose("b", 55)))).toBe("head a b foot");
});

test("a sidebar written after the text stays there", () => {
  expect(order(new Sheet().column(220, 200, prose("main", 8)).column(50, 200, ["side", "bar"]))).toBe("main side");
});

test("footnotes follow all columns", () => {
  const sheet = new Sheet().column(50, 200, prose("a", 10)).write(50, 332, "* A note.", { size: 8 });
  expect(order(sheet.column(220, 200, prose("b", 12)))).toBe("a b *");
});

test("turned text in the margin does not interrupt the body", () => {
  const sheet = new Sheet().column(50, 200, prose("a")).write(30, 300, "stamp", { angle: 270 });
  expect(order(sheet.column(50, 270, prose("b")))).toBe("a b stamp");
});

test("a sideways page is read in its own frame", () => {
  const sheet = new Sheet().write(300, 700, "second", { angle: 270 }).write(100, 700, "first", { angle: 270 });
  expect(order(sheet)).toBe("first second");
});

test("right-to-left pages and vertical writing start on the right", () => {
  const hebrew = new Sheet().column(50, 200, ["בבבבבב", "בבבבבב"]).column(220, 200, ["אאאאאא", "אאאאאא"]);
  expect(order(hebrew)).toBe("אאאאאא בבבבבב");
  const pen = { vertical: true, width: 1 };
  expect(order(new Sheet().write(200, 200, "後の文", pen).write(300, 200, "先の文", pen))).toBe("先の文 後の文");
});

test("rows of cells are not read down their columns", () => {
  const rows = [
    ["Seville oranges, bitter", "Picked early in January"],
    ["Bramley apples, cooking", "Picked late in September"],
    ["Conference pears, firm", "Picked early in October"],
  ];
  const sheet = new Sheet();
  for (const [i, [fruit, season]] of rows.entries())
    sheet.write(50, 200 + 14 * i, fruit).write(220, 200 + 14 * i, season);
  expect(sorted(sheet).blocks.flatMap((block) => block.lines.map(lineText))).toEqual(rows.flat());
});

test("a form written in no order is read row by row", () => {
  const sheet = new Sheet();
  for (const row of [3, 0, 4, 2, 1])
    sheet.write(80, 200 + 30 * row, `Label${row}`).write(50, 200 + 30 * ((row + 2) % 5), `${(row + 2) % 5}`);
  expect(
    sorted(sheet)
      .blocks.flatMap((block) => block.lines.map(lineText))
      .join(" "),
  ).toBe("0 Label0 1 Label1 2 Label2 3 Label3 4 Label4");
});

test("the parts of a formula keep the file's order", () => {
  const sheet = new Sheet().write(100, 200, "y =").write(118, 212, "k=1", { size: 7 }).write(132, 200, "f(k)");
  expect(sorted(sheet).blocks.flatMap((block) => block.lines.map(lineText))).toEqual(["y =", "k=1", "f(k)"]);
});

test("a table block is moved whole", () => {
  const sheet = new Sheet();
  for (let i = 0; i < 4; i++) sheet.write(50, 300 + 12 * i, prose("x")[0]).write(220, 300 + 12 * i, prose("y")[0]);
  const page = sorted(sheet.write(50, 200, "above"), ({ blocks }) => Object.assign(blocks[0], { role: "table" }));
  expect(page.blocks.map((block) => [block.role, block.lines.length])).toEqual([
    [undefined, 1],
    ["table", 8],
  ]);
});

test("a sound structure tree decides what geometry cannot", () => {
  const sheet = new Sheet().tag(0).column(50, 200, prose("a")).tag(2).column(50, 300, prose("c"));
  sheet.tag(1).column(220, 200, prose("b")).tag(3).column(220, 300, prose("d"));
  expect(order(sheet.tag(-1, "Artifact").write(50, 40, "head"))).toBe("head a b c d");
});

test("a tree that reads up the page is ignored", () => {
  expect(order(new Sheet().tag(1).column(50, 200, prose("a")).tag(0).column(50, 300, prose("b")))).toBe("a b");
});

test("every line comes out once, wherever it stands", () => {
  const place = fc.integer({ min: 0, max: 40 });
  const stroke = fc.tuple(
    place,
    place,
    fc.integer({ min: 1, max: 30 }),
    fc.constantFrom(0, 0, 0, 90),
    fc.constantFrom(7, 10),
  );
  const property = fc.property(fc.array(stroke, { maxLength: 40 }), (strokes) => {
    const sheet = new Sheet();
    for (const [x, y, length, angle, size] of strokes)
      sheet.write(15 * x, 20 * y, "*".padEnd(length, "n"), { angle, size });
    const page = sheet.read();
    const lines = () => page.blocks.flatMap((block) => block.lines.map((line) => line.bbox.join())).sort();
    const before = lines();
    sortPage(page);
    expect(lines()).toEqual(before);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("50,000 lines written from the bottom up are put in order", () => {
  const sheet = new Sheet();
  for (let i = 49_999; i >= 0; i--) sheet.write(50, 12 * i, `n${i}`);
  const page = sheet.read();
  sortPage(page);
  expect(spansIn(page).every((span, i) => span.text === `n${i}\n`)).toBe(true);
}, 30_000);
