import { expect, test } from "vitest";
import { formItems, printedContents } from "../../src/index.ts";
import { PROSE, paged, paragraphs, read } from "./support.ts";

const filing = (documentType: string, ...texts: string[]) => read(paragraphs(...texts), { documentType });

test("an Item ends at the next Item, Part or the signatures", () => {
  const texts = ["PART I", "Item 1. Business", PROSE, "Item 2. Properties", "A pier.", "PART II"];
  const doc = filing("10-K", ...texts, "Item 5. Market Prices", "None.", "S I G N A T U R E S", "Signed.");
  expect(doc.linesOf("Item 1")).toEqual(["Item 1. Business", PROSE]);
  expect(doc.linesOf("properties")).toEqual(["Item 2. Properties", "A pier."]);
  expect(doc.linesOf("Item 5")).toEqual(["Item 5. Market Prices", "None."]);
  expect(doc.linesOf("Part 1")).toEqual(texts.slice(0, -1));
});

test.each([
  ["ITEM 7.MANAGEMENT'S DISCUSSION AND ANALYSIS", "Item 7"],
  ["Item5. Market for Common Equity", "item 5"],
  ["Item 9A(T). Controls and Procedures", "Item 9A"],
  ["Item 1 (A) - Risk Factors", "1a"],
  ["ITEM 7.A: MARKET RISK", "Quantitative and Qualitative Disclosures About Market Risk"],
  ["Items 1 and 2. Business and Properties", "Item 2"],
  ["Items 10 through 13", "Item 12"],
  ["PART II. ITEM 5. MARKET PRICES", "Item 5"],
  ["Item 3. Legal Proceedings. We are in court with nobody, and we hope to keep it so.", "Legal Proceedings"],
])("reads %s", (heading, query) => {
  expect(filing("10-K405", heading, PROSE, "Item 15. Exhibits", "None.").linesOf(query)).toEqual([heading, PROSE]);
});

test.each([
  ["with pages", " ........ 3"],
  ["without pages", ""],
])("passes over contents %s", (_, page) => {
  const items = [
    "Item 1. Business",
    "Item 1B. Unresolved Staff Comments",
    "Item 2. Properties",
    "Item 3. Legal Proceedings",
  ];
  const body = items.filter((item) => page === "" || !item.includes("1B")).flatMap((item) => [item, PROSE, PROSE]);
  const doc = filing("10-K", ...items.map((item) => item + page), PROSE, ...body);
  expect(doc.linesOf("Item 1")).toEqual(["Item 1. Business", PROSE, PROSE]);
  if (page) expect(() => doc.find("Item 1B")).toThrow(/no section/);
});

test("passes over mentions that start a line", () => {
  const mention = "The risks that could keep our boats in harbour are set out in\nItem 1A. Risk Factors";
  const doc = filing(
    "10-K",
    "Item 1. Business",
    mention,
    "Item 8 of this report has more.",
    "Item 2. Properties",
    PROSE,
  );
  expect(doc.toc()).toEqual(["1 Item 1. Business", "1 Item 2. Properties"]);
  expect(() => doc.find("Item 1A")).toThrow(/no section/);
});

test("passes over running heads that name an Item", () => {
  const [first, second] = ["ITEM 1. BUSINESS", "ITEM 2. PROPERTIES"];
  const pages = [
    paragraphs(first, "Item 1. Business", PROSE),
    paragraphs(first, PROSE),
    paragraphs(second, PROSE, "Item 2. Properties", PROSE, "Item 3. Legal Proceedings", PROSE),
    paragraphs(second, PROSE),
  ];
  expect(read(paged(...pages), { documentType: "10-K" }).toc()).toEqual([
    "1 Item 1. Business",
    "1 Item 2. Properties",
    "1 Item 3. Legal Proceedings",
  ]);
});

test("a quarterly report's two Items of one number are told apart by their Part", () => {
  const doc = filing("", "FORM 10-Q", "Item 1. Financial Statements", PROSE, "Item 1. Legal Proceedings", "None.");
  expect(doc.linesOf("part ii, item 1")).toEqual(["Item 1. Legal Proceedings", "None."]);
  expect(() => doc.find("Item 1")).toThrow(
    expect.objectContaining({ code: "ambiguous", candidates: ["Part I Item 1", "Part II Item 1"] }),
  );
});

test("a repeated number is ambiguous even where the first Part is long or has no heading", () => {
  const rest = [
    "Item 1. Financial Statements",
    ...Array(40).fill(PROSE),
    "PART II",
    "Item 1. Legal Proceedings",
    "None.",
  ];
  for (const texts of [rest, ["PART I", ...rest]])
    expect(() => filing("10-Q", ...texts).find("Item 1")).toThrow(/2 sections fit/);
});

test("an Item answers only to the title that its number had at the time", () => {
  const doc = filing("10-K", "Item 4. Submission of Matters to a Vote of Shareholders", "None.");
  expect(doc.find("Submission of Matters to a Vote of Security Holders").line).toBe(0);
  expect(() => doc.find("Mine Safety Disclosures")).toThrow(/no section/);
});

test("signatures without a heading still end the last Item", () => {
  const words = "Pursuant to the requirements of the Securities Exchange Act of 1934, we sign.";
  expect(filing("8-K", "Item 8.01 Other Events", PROSE, words).linesOf("8.01")).toEqual([
    "Item 8.01 Other Events",
    PROSE,
  ]);
});

test("a Part without Items still ends the Item before it", () => {
  const doc = filing("10-K", "Item 9B. Other Information", "None.", "PART III", PROSE, "PART IV", "Item 15. Exhibits");
  expect(doc.linesOf("Item 9B")).toEqual(["Item 9B. Other Information", "None."]);
});

test("paragraphs and divisions stay inside their Item", () => {
  const exhibits = ["Item 14. Exhibits", "Item 14(a)(1): Accounts", PROSE, "Item 14(a)(2): Schedules", PROSE];
  expect(filing("10-K", ...exhibits).linesOf("Item 14")).toEqual(exhibits);
  const key = [
    "Item 3. Key Information",
    ...["A", "B", "C", "D"].flatMap((letter) => [`Item 3.${letter}. Boats`, PROSE]),
  ];
  const doc = filing("20-F", ...key, "Item 4. Information on the Company", PROSE);
  expect(doc.linesOf("Item 3")).toEqual(key);
  expect(doc.linesOf("Item 3.B")).toEqual(["Item 3.B. Boats", PROSE]);
});

test("a current report's Items may come in any order", () => {
  const doc = filing("", "Item 8.01 Other Events", PROSE, "Section 2 - Money", "Item 2.06 Material Impairments", PROSE);
  expect(doc.linesOf("Item 8.01")).toEqual(["Item 8.01 Other Events", PROSE]);
  expect(doc.linesOf("Item 2.06")).toEqual(["Item 2.06 Material Impairments", PROSE]);
});

test("an Item whose heading leaves out its number is found through the contents", () => {
  const rows = ["Item 1. Business .... 2", "Item 2. Properties .... 2", "Item 3. Legal Proceedings .... 3"];
  const pages = [
    rows.join("\n"),
    paragraphs("Item 1. Business", PROSE, "PROPERTIES", PROSE),
    "Item 3. Legal Proceedings",
  ];
  const doc = read(paged(...pages), { documentType: "10-K", finders: [formItems()] });
  expect(doc.linesOf("Item 1")).toEqual(["Item 1. Business", PROSE]);
  expect(doc.linesOf("Item 2")[0]).toBe("PROPERTIES");
});

test("users add forms of their own", () => {
  const forms = { "H-1": [["", "1", "Hull", "Body"] as const, ["", "2", "Rigging"] as const] };
  const text = paragraphs("FORM H-1", "Item 1. Hull", PROSE, "Item 2. Rigging", PROSE);
  expect(read(text, { finders: [formItems({ forms })] }).linesOf("Body")).toEqual(["Item 1. Hull", PROSE]);
  expect(() => formItems({ forms: { "H-1": ["Hull"] } as never })).toThrow(/form "H-1" of form-items must be a list/);
  expect(() => printedContents({ depth: 2 } as never)).toThrow(/no option "depth"/);
});

test.each([
  ["Item 3 - Legal Proceedings - We are in court with nobody, and we hope to keep it so.", "Item 3"],
  ["ITEM 3. LEGAL PROCEEDINGS The Company is in court with nobody, and hopes to keep it so.", "Legal Proceedings"],
  ["Item 6. Not applicable.", "Item 6"],
  ["Item l0. Directors", "Item 10"],
  ["ITEM IA. RISK FACTORS", "Item 1A"],
  ["Item 1(a). Risk Factors", "Item 1A"],
  ["ITEM - 2 PROPERTIES", "Item 2"],
  ["Items 10-13. Management", "Item 12"],
  ["Items 2 and 3. Properties and Legal Proceedings", "Legal Proceedings"],
])("%s ends the Item before it", (heading, query) => {
  const doc = filing("10-K", "Item 1. Business", PROSE, heading, PROSE, "Item 15. Exhibits", "None.");
  expect(doc.linesOf("Item 1")).toEqual(["Item 1. Business", PROSE]);
  expect(doc.linesOf(query)).toEqual([heading, PROSE]);
});

test("a sentence that opens with an Item's title is no heading", () => {
  const mention = "Item 3. Legal Proceedings of our Annual Report describes the suits that we have since settled.";
  const doc = filing("10-K", "Item 2. Properties", PROSE, mention, "Item 15. Exhibits", "None.");
  expect(doc.linesOf("Item 2")).toEqual(["Item 2. Properties", PROSE, mention]);
});

test("an Item's number may be on the next line, or hold a space", () => {
  const doc = filing("8-K", "Item\n8.01 Other Events", PROSE, "Item 9. 01 Exhibits", "None.");
  expect(doc.linesOf("Item 8.01")).toEqual(["Item", "8.01 Other Events", PROSE]);
  expect(doc.linesOf("Item 9.01")).toEqual(["Item 9. 01 Exhibits", "None."]);
});

test("the signatures end the last Item, however their first words are punctuated", () => {
  const signed = "Pursuant to the requirement of the Securities Exchange Act of 1934 we have signed.";
  expect(filing("8-K", "Item 8.01 Other Events", PROSE, signed).linesOf("Item 8.01")).toHaveLength(2);
});

test("a running head of only the Item's number takes no title from the text below it", () => {
  const pages = [
    paragraphs("Item 1. Business", PROSE, PROSE),
    paragraphs("Item 1", "Our Fleet", PROSE, "Item 2. Properties", PROSE),
  ];
  expect(read(paged(...pages), { documentType: "10-K" }).toc()).toEqual(["1 Item 1. Business", "1 Item 2. Properties"]);
});

test("contents in the form's order give the Items, though no heading says Item", () => {
  const rows = ["Item 1. Business .... 2", "Item 2. Properties .... 3", "Item 3. Legal Proceedings .... 3"];
  const body = [
    paragraphs("PART I", "Business", PROSE, "OUR FLEET", PROSE),
    paragraphs("Properties", PROSE, "Legal Proceedings", "None."),
  ];
  const doc = read(paged(paragraphs(...rows), ...body), { documentType: "10-K" });
  expect(doc.find("Item 1")).toMatchObject({ title: "Item 1. Business", foundBy: "form-items" });
  expect(doc.linesOf("Item 1")).toEqual(["Business", PROSE, "OUR FLEET", PROSE, "- 2 -"]);
});

test("a running head is not the Item that had its number in another Part", () => {
  const pages = [paragraphs("Item 14. Principal Accountant Fees and Services", PROSE), paragraphs("Item 14", PROSE)];
  expect(read(paged(...pages), { documentType: "10-K" }).linesOf("Item 14")).toHaveLength(6);
});

test("a row of the contents that leaves its pages to the rows under it is no heading", () => {
  const statements = ["Balance Sheets", "Income", "Cash Flows", "Equity", "Notes"].map((title) => `${title} .... 3`);
  const rows = [
    "Item 1. Financial Statements",
    ...statements,
    "Item 2. Discussion .... 4",
    "Item 3. Market Risk .... 5",
  ];
  const body = ["Item 1. Financial Statements", PROSE, "Item 2. Discussion", PROSE, "Item 3. Market Risk", PROSE];
  expect(filing("10-Q", ...rows, ...body).linesOf("Financial Statements")).toEqual(body.slice(0, 2));
});

test("a Part needs no blank line if an Item is directly below it", () => {
  const doc = filing("10-K", `Item 2. Properties\n${PROSE}\nPART II\nItem 6. Selected Financial Data\n${PROSE}`);
  expect(doc.linesOf("Item 2")).toEqual(["Item 2. Properties", PROSE]);
});
