import { describe, expect, it } from "vitest";
import { blocksOf, textsOf } from "./support.ts";

/** Cells are parted by `|`, and may open with their attributes in braces. */
const table = (...rows: string[]) => {
  const cell = (text: string) => text.replace(/^(?:\{(.*?)\})?/, "<td $1>");
  return `<table>${rows.map((row) => `<tr>${row.split("|").map(cell).join("")}`).join("")}</table>`;
};

describe("data tables", () => {
  it("lose spacers and empty rows, and keep signs with their numbers", async () => {
    const [block] = await blocksOf(
      table("||{colspan=3}2024||{colspan=3}2023", "|||", "Sales||$|1,200|||$|(30|)", "Margin||{colspan=2}12|%|||(4|)%"),
    );
    expect(textsOf([block])).toEqual(["\t2024\t2023\nSales\t$1,200\t$(30)\nMargin\t12%\t(4)%"]);
    expect(block).toMatchObject({ role: "table", table: { rows: 3, columns: 3 } });
    expect(block.table?.cells[4]).toMatchObject({ text: "$(30)", row: 1, column: 2, columnSpan: 1 });
  });

  it("keep spans, and put a wrapped cell on one line", async () => {
    const [block] = await blocksOf(table("{rowspan=2}Name|{colspan=2}Year", "One|Two", "Long<br>name|1|2"));
    expect(textsOf([block])).toEqual(["Name\tYear\n\tOne\tTwo\nLong name\t1\t2"]);
    expect(block.table?.cells.slice(0, 2)).toMatchObject([{ rowSpan: 2 }, { columnSpan: 2 }]);
  });

  it.each([
    [["Assets||", "|Cash|5", "Total||5"], "Assets\nCash\t5\nTotal\t5"],
    [["|Pay|", "Ann|100|(3)", "Bob|200|"], "\tPay\nAnn\t100 (3)\nBob\t200"],
    [["|A|B", "Tax|100|(3)"], "\tA\tB\nTax\t100\t(3)"],
    [["|2024|%", "Tax|100|7"], "\t2024\t%\nTax\t100\t7"],
    [["Rate|%|%", "Total|$|$"], "Rate\t%\t%\nTotal\t$\t$"],
  ])("read %j", async (rows, text) => {
    expect(textsOf(await blocksOf(table(...rows)))).toEqual([text]);
  });
});

describe("layout tables", () => {
  it.each([
    [table("|•|First", "|•|Second"), ["• First", "• Second"]],
    [table("(1)|A note", "(2)|Another"), ["(1) A note", "(2) Another"]],
    [table("Item 1A.|Risk Factors"), ["Item 1A. Risk Factors"]],
    [table("Annual Report|12"), ["Annual Report\t12"]],
    [table("<p>One<p>Two", "<p>Three"), ["One", "Two", "Three"]],
    [table("<p>a<p>b|<p>c<p>d"), ["a", "b", "c", "d"]],
  ])("become paragraphs: %s", async (html, texts) => {
    const blocks = await blocksOf(html);
    expect(textsOf(blocks)).toEqual(texts);
    expect(blocks.filter((block) => block.role)).toEqual([]);
  });

  it("may hold a data table", async () => {
    const blocks = await blocksOf(`<table><tr><td><p>Intro</p>${table("a|1", "b|2")}<p>End</table>`);
    expect(blocks.map((block) => block.role)).toEqual([undefined, "table", undefined]);
  });
});

it("keeps a fraction apart from its whole number in a cell", async () => {
  const [block] = await blocksOf("<table><tr><td>Bond<td>5<sup>1</sup>/<sub>2</sub><tr><td>Loan<td>6</table>");
  expect(textsOf([block])).toEqual(["Bond\t5 1/2\nLoan\t6"]);
  expect(block.table?.cells[1].text).toBe("5 1/2");
});
