import fc from "fast-check";
import { convert, extractPages, extractTables, lineText, type Table } from "pagewise";
import { describe, expect, test } from "vitest";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";

const across = (top: number, left = 45, right = 400) => `${left} ${792 - top} m ${right} ${792 - top} l S\n`;
const down = (left: number, top: number, bottom: number) => `${left} ${792 - top} m ${left} ${792 - bottom} l S\n`;
const shade = (top: number, height: number) => `0.8 g 45 ${792 - top - height} 355 ${height} re f 0 g\n`;

/** Sets `a|b|c` lines at the given left edges. */
function typeset(lines: string[], { lefts = [50, 200, 300], top = 100, pitch = 14, font = "R" } = {}) {
  const cells = (line: string, row: number) =>
    line.split("|").map((text, i) => (text ? textAt(lefts[i], top + row * pitch, text, font) : ""));
  return lines.flatMap(cells).join("");
}

/** Each row as `a|b|c`, with `>2` and `v2` for spans. */
function sketch({ rows, cells }: Table) {
  const grid: string[][] = Array.from({ length: rows }, () => []);
  for (const { row, column, text, rowSpan, columnSpan } of cells) {
    grid[row][column] = text + (columnSpan > 1 ? `>${columnSpan}` : "") + (rowSpan > 1 ? `v${rowSpan}` : "");
  }
  return grid.map((row) => row.join("|"));
}

const tablesOf = async (content: string, options = {}) => (await extractTables(pdfOf(content), options)).map(sketch);

const HARVEST = ["Crop|Acres|Tons", "Barley|120|48.5", "Oats|85|31.0", "Winter rye|40|12.2"];
const PROSE = [
  "The river rose for three days before the farmers",
  "moved their herds up to the meadows on the hill,",
  "and when it fell again it left a fine grey silt over",
  "the fields, which fed the barley for many a year,",
  "though nobody had thought so on the first night.",
];
const GRID =
  [88, 103, 117, 131, 146].map((y) => across(y)).join("") + [45, 195, 295, 400].map((x) => down(x, 88, 146)).join("");

describe("grids", () => {
  test("give cells with the boxes that their rules enclose", async () => {
    const [table] = await extractTables(pdfOf(GRID + typeset(HARVEST)));
    expect(sketch(table)).toEqual(HARVEST);
    expect(table).toMatchObject({ page: 0, rows: 4, columns: 3, bbox: [45, 88, 400, 146] });
    expect(table.cells[4].bbox).toEqual([195, 103, 295, 117]);
  });

  test("span where rules are left out, and join wrapped lines", async () => {
    const rules = [across(88), across(103, 195), across(117), across(146), down(295, 103, 146)];
    const text = typeset(["Crop|Yield", "|Low|High", "Barley sown|4|7", "in spring"]);
    const content = rules.join("") + [45, 195, 400].map((x) => down(x, 88, 146)).join("") + text;
    expect(await tablesOf(content)).toEqual([["Cropv2|Yield>2", "|Low|High", "Barley sown in spring|4|7"]]);
  });

  test("get rows from the text when only the header is ruled off", async () => {
    const rules =
      [88, 103, 146].map((y) => across(y)).join("") + [45, 195, 295, 400].map((x) => down(x, 88, 146)).join("");
    expect(await tablesOf(rules + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("take in a body that has no rules", async () => {
    const rules = across(88) + across(103) + [45, 195, 295, 400].map((x) => down(x, 88, 103)).join("");
    expect(await tablesOf(rules + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("leave out a caption inside the frame", async () => {
    const caption = across(72) + down(45, 72, 88) + down(400, 72, 88) + textAt(50, 84, "Table 2. Harvest");
    expect(await tablesOf(caption + GRID + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("part headings and labels that lack only their own rules", async () => {
    const rules = [across(88), across(103), across(117, 195), across(131, 195), across(146), down(295, 103, 146)];
    const frame = [45, 195, 400].map((x) => down(x, 88, 146)).join("");
    expect(await tablesOf(rules.join("") + frame + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("end a row at dot leaders", async () => {
    const rules = [88, 103, 146].map((y) => across(y)).join("") + [45, 195, 400].map((x) => down(x, 88, 146)).join("");
    const text = typeset(["Task|Cost", "Plough ......|Up to two days", "|of work", "Sow ......|A morning"]);
    expect(await tablesOf(rules + text)).toEqual([["Task|Cost", "Plough|Up to two days of work", "Sow|A morning"]]);
  });

  test("do not grow into the grid below", async () => {
    const one = GRID + typeset(HARVEST);
    expect(await tablesOf(`${one}1 0 0 1 0 -68 cm\n${one}`)).toEqual([HARVEST, HARVEST]);
  });

  test("of a blank form give their headings", async () => {
    expect(await tablesOf(GRID + typeset([HARVEST[0]]))).toEqual([[HARVEST[0]]]);
  });

  test("are read sideways", async () => {
    const [table] = await extractTables(pdfOf(GRID + typeset(HARVEST), { page: "/Rotate 90" }));
    expect(sketch(table)).toEqual(HARVEST);
    expect(table.bbox).toEqual([646, 45, 704, 400]);
  });
});

describe("tables without a grid", () => {
  test("spread a heading over the rule under it", async () => {
    const rules = across(88) + across(103, 195, 340) + across(117) + across(146);
    const text = textAt(250, 100, "Yield") + typeset(["Crop|Low|High", "Barley|4|7", "Oats|3|5"], { top: 114 });
    expect(await tablesOf(rules + text)).toEqual([["Cropv2|Yield>2", "|Low|High", "Barley|4|7", "Oats|3|5"]]);
  });

  test("take their rows from shading", async () => {
    const text = typeset(["Tool|Use", "Flail|Beats the grain", "|Loose", "Scythe|Cuts", "Rake|Gathers"]);
    expect(await tablesOf(shade(89, 14) + shade(131, 14) + across(160) + text)).toEqual([
      ["Tool|Use", "Flail|Beats the grain Loose", "Scythe|Cuts", "Rake|Gathers"],
    ]);
  });

  test("join wrapped labels, and keep subheadings apart", async () => {
    const lines = [
      "Crop|Acres|Tons",
      "Grains:",
      "Barley sown in|120|48.5",
      "spring",
      "Oats and",
      "vetch|85|31.0",
      "Rye|4|1.2",
    ];
    expect(await tablesOf(typeset(lines))).toEqual([
      ["Crop|Acres|Tons", "Grains:", "Barley sown in spring|120|48.5", "Oats and vetch|85|31.0", "Rye|4|1.2"],
    ]);
  });

  test("keep a currency sign with its number", async () => {
    const text = typeset(["Sales|$|1,200|$|1,100", "Costs||700||650", "Profit|$|500|$|450"], {
      lefts: [50, 170, 200, 270, 300],
    });
    expect(await tablesOf(text)).toEqual([["Sales|$ 1,200|$ 1,100", "Costs|700|650", "Profit|$ 500|$ 450"]]);
  });

  test("part typed figures at a single space, and drop leaders", async () => {
    const lines = [
      "Depth      Low  High",
      "--------------------",
      "0.5 .....  900 1,040",
      "1.0 .....  450   520",
      "2.0 .....  225   260",
    ];
    expect(await tablesOf(typeset(lines, { font: "M" }))).toEqual([
      ["Depth|Low|High", "0.5|900|1,040", "1.0|450|520", "2.0|225|260"],
    ]);
  });

  test("stay clear of the column of prose beside them", async () => {
    const content = typeset(PROSE, { lefts: [50] }) + typeset(HARVEST, { lefts: [320, 420, 480] });
    expect(await tablesOf(content)).toEqual([HARVEST]);
  });

  test("keep their labels when only the figures are ruled", async () => {
    expect(await tablesOf([103, 131, 146].map((y) => across(y, 195, 340)).join("") + typeset(HARVEST))).toEqual([
      HARVEST,
    ]);
  });

  test("are found inside a rounded frame", async () => {
    const frame = "45 650 m 45 640 55 640 55 640 c 400 640 l 400 690 l 45 690 l h S\n";
    expect(await tablesOf(frame + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("keep the text that sticks out past their rules", async () => {
    expect(await tablesOf([88, 103, 146].map((y) => across(y, 45, 302)).join("") + typeset(HARVEST))).toEqual([
      HARVEST,
    ]);
  });

  test("join a wrapped header that has no rule", async () => {
    const text = typeset(["Crop|Area|Yield", "sown|in acres|(tons)", "Oats|85|31.0", "Rye|40|12.2"]);
    expect(await tablesOf(text)).toEqual([["Crop sown|Area in acres|Yield (tons)", "Oats|85|31.0", "Rye|40|12.2"]]);
  });

  test("keep a first row of words out of a bold header", async () => {
    const body = ["Oats|Yes|No", "Rye|No|Yes", "Flax|Yes|Yes"];
    const text = typeset(["|Sown|Sold"], { font: "B" }) + typeset(body, { top: 114 });
    expect(await tablesOf(text)).toEqual([["|Sown|Sold", ...body]]);
  });

  test("leave out the running head", async () => {
    expect(await tablesOf(typeset(["Farm report||12"], { top: 70 }) + typeset(HARVEST))).toEqual([HARVEST]);
  });

  test("are parted by a caption", async () => {
    expect(await tablesOf(typeset([...HARVEST, "Table 3. Next year", ...HARVEST]))).toEqual([HARVEST, HARVEST]);
  });

  test("follow their plugin's options", async () => {
    const airy = typeset(HARVEST, { pitch: 45 });
    expect(await tablesOf(airy)).toEqual([]);
    expect(await tablesOf(airy, { configure: { "aligned-tables": { rowGap: 4 } } })).toEqual([HARVEST]);
  });
});

describe("no table is made of", () => {
  const columns = typeset(
    PROSE.map((line) => `${line}|${line}`),
    { lefts: [50, 300] },
  );
  test.each([
    ["columns of prose written row by row", columns],
    ["prose between a head rule and a foot rule", across(88, 45, 540) + columns + across(162, 45, 540)],
    [
      "a framed page",
      across(80, 45, 540) + across(170, 45, 540) + [45, 290, 540].map((x) => down(x, 80, 170)).join("") + columns,
    ],
    ["a numbered list", typeset(["1.|Plough", "2.|Sow the seed", "3.|Weed", "4.|Reap"], { lefts: [50, 90] })],
    ["a contents page", typeset(["Soil|1", "Seed|7", "Weather|19", "Markets|32"])],
    [
      "code",
      typeset(["rows = 4;|// high", "cols = 3;|// wide", "gap = 1;|// apart", "pad = 2;|// around"], { font: "M" }),
    ],
    ["console output", typeset(["> yields", ...HARVEST], { font: "M" })],
    [
      "a glossary",
      typeset(["Flail", "Rake", "Hoe", "Sieve"].flatMap((term) => [`${term}|${PROSE[0]}`, `|${PROSE[1]}`])),
    ],
    [
      "a bar chart",
      [60, 45, 30, 20].map((bar, i) => `200 ${692 - 14 * i} ${bar} 8 re f\n`).join("") +
        typeset(["Barley||60", "Oats||45", "Rye||30", "Flax||20"]),
    ],
    ["a plot's labels", typeset(["30|North|9", "20|South|4", "10|East|7", "0|West|2"])],
    ["a dialogue", typeset(["Ann:|Good morning", "Ben:|Is it dry", "Ann:|Not yet", "Ben:|We wait"])],
    ["equations", typeset(["a = b + c|(1)", "d = a + 1|(2)", "e = d + 2|(3)"])],
    ["a chart's grid", GRID + textAt(50, 100, "North") + textAt(300, 142, "South")],
  ])("%s", async (_, content) => {
    expect(await tablesOf(content)).toEqual([]);
  });
});

test("a table takes the place of its lines, cell by cell", async () => {
  const content =
    textAt(50, 60, "Table 1. Crops") +
    typeset(["Oats   12   4", "Peas   15   6", "Flax   11   2"], { font: "M" }) +
    textAt(50, 200, "After");
  const [page] = await extractPages(pdfOf(content), { features: ["tables"], keepChars: true });
  expect(page.blocks.map((block) => block.role)).toEqual([undefined, "table", undefined]);
  expect(page.blocks[1].lines.map(lineText).join(" ")).toBe("Oats 12 4 Peas 15 6 Flax 11 2");
});

test("no text is lost or doubled, whatever is on the page", async () => {
  const x = fc.integer({ min: 1, max: 8 }).map((n) => 45 * n);
  const y = fc.integer({ min: 6, max: 16 }).map((n) => 13 * n);
  const words = fc.constantFrom("Oats", "12", "3.5  40", "$", "and rye", "......", "Table 1", "a much longer label");
  const mark = fc.oneof(
    { weight: 5, arbitrary: fc.tuple(x, y, words).map(([left, top, text]) => textAt(left + 3, top - 3, text)) },
    fc.tuple(y, x, x).map((rule) => across(...rule)),
    fc.tuple(x, y, y).map((rule) => down(...rule)),
  );
  const letters = async (pdf: Uint8Array, features: string[]) => {
    const [{ blocks }] = await extractPages(pdf, { features });
    for (const { table } of blocks) {
      const places = (table?.cells ?? []).flatMap(({ row, column, rowSpan, columnSpan }) =>
        Array.from(
          { length: rowSpan * columnSpan },
          (_, i) => `${row + (i % rowSpan)} ${column + Math.floor(i / rowSpan)}`,
        ),
      );
      expect(new Set(places).size).toBe(places.length);
    }
    return [
      ...blocks
        .flatMap((block) => block.lines.map(lineText))
        .join("")
        .replace(/\s/g, ""),
    ].sort();
  };
  const keepsText = fc.asyncProperty(fc.array(mark, { maxLength: 90, size: "max" }), async (marks) => {
    const pdf = pdfOf(marks.join(""));
    expect(await letters(pdf, ["tables"])).toEqual(await letters(pdf, []));
  });
  await fc.assert(keepsText, { seed: 5, numRuns: 150 });
});

test("spanning cells stay apart in Markdown, even without their tags", async () => {
  const rules = across(88) + across(103, 195, 340) + across(117) + across(146);
  const text = textAt(250, 100, "Yield") + typeset(["Crop|Low|High", "Barley|4|7", "Oats|3|5"], { top: 114 });
  const markdown = await convert(pdfOf(rules + text), { format: "markdown" });
  expect(markdown).toContain('<tr><td rowspan="2">Crop</td> <td colspan="2">Yield</td></tr>');
});

test("tables of HTML come from its markup", async () => {
  const html = Buffer.from("<html><table><tr><td>Crop<td>Acres<tr><td>Oats<td>85<tr><td>Rye<td>40</table></html>");
  expect((await extractTables(html)).map(sketch)).toEqual([["Crop|Acres", "Oats|85", "Rye|40"]]);
  await expect(extractTables(html, { regions: [] })).rejects.toThrow("only a PDF has regions");
});

describe("regions", () => {
  const pdf = pdfOf([typeset(PROSE), GRID + typeset(HARVEST) + typeset(["Soil|1", "Seed|7"], { top: 300 })]);

  test("are read as tables, in the order given", async () => {
    const tables = await extractTables(pdf, {
      regions: [
        {
          page: 1,
          tables: [
            [40, 280, 400, 320],
            [40, 80, 410, 150],
            [40, 500, 90, 600],
          ],
        },
      ],
    });
    expect(tables.map(sketch)).toEqual([["Soil|1", "Seed|7"], HARVEST, []]);
  });

  test("may be in pixels, with an entry for each selected page", async () => {
    const [table] = await extractTables(pdf, {
      pages: [1],
      regions: [{ tables: [[80, 160, 820, 300]], img_size: [1224, 1584] }],
    });
    expect(table).toMatchObject({ page: 1, bbox: [90, 176, 800, 292] });
    expect(table.cells[4]).toMatchObject({ text: "120", bbox: [390, 206, 590, 234] });
  });

  test.each([
    [{ page: 0 }, "regions must be a list"],
    [[[0, 0, 9, 9]], "regions[0].tables must be a list of boxes"],
    [[{ page: 0, tables: [[9, 0, 1, 9]] }], "regions[0].tables[0] must be [x1, y1, x2, y2]"],
    [[{ page: 0, tables: [[700, 900, 800, 990]] }], "outside page 0, which is 612 by 792 points"],
    [[{ page: 0, tables: [], imageSize: [0, 5] }], "imageSize must be [width, height]"],
    [[{ page: 0, tables: [], size: [5, 5] }], 'has no field "size"'],
    [[{ page: 2, tables: [] }], "there is no page 2"],
    [[{ tables: [] }], "one entry for each of the 2 selected pages"],
  ])("%j is refused", async (regions, message) => {
    await expect(extractTables(pdf, { regions: regions as never })).rejects.toThrow(message);
  });
});
