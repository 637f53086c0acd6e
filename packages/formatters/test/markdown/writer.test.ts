import type { Block } from "@pagewise/core";
import { describe, expect, test } from "vitest";
import { pagesToMarkdown } from "../../src/markdown/index.ts";
import { block, line, type Piece, pages, table } from "./support.ts";

const write = (...blocks: Block[]) => pagesToMarkdown(pages(blocks));
const inline = (...pieces: (string | Piece)[]) => write(block([line(pieces)])).trimEnd();
const item = (text: string, level = 1) => block(text, { role: "listItem", level });

describe("blocks", () => {
  test("a heading is one line without emphasis, of rank six at most", () => {
    const lines = [line([{ text: "Tide", bold: true }]), line("tables #")];
    expect(write(block(lines, { role: "heading", level: 9 }))).toBe("###### Tide tables \\#\n");
  });

  test("plain text loses its indents and underlines, and keeps its rules", () => {
    const heading = block(["1. Scope", "--------"], { role: "heading", level: 2 });
    expect(write(heading, block(["   one two", "   three"]), block("_".repeat(40)))).toBe(
      "## 1. Scope\n\none two three\n\n---\n",
    );
  });

  test("lists nest under the text of their parent, and keep letters", () => {
    const markdown = write(item("10. Pack"), item("• rope", 2), item("(a) thin", 5), item("11. Leave"), block("End"));
    expect(markdown).toBe("10. Pack\n    - rope\n      - (a) thin\n11. Leave\n\nEnd\n");
  });

  test("a paragraph with a level stays in its item", () => {
    const markdown = write(item("1. Pack"), block("Mind the weight.", { level: 1 }), item("• rope", 2));
    expect(markdown).toBe("1. Pack\n\n   Mind the weight.\n\n   - rope\n");
  });

  test("a nested list that starts past 1 gets a blank line", () => {
    expect(write(item("• Steps"), item("4. Stir", 2))).toBe("- Steps\n\n  4. Stir\n");
  });

  test("code keeps its shape inside a fence that it cannot close", () => {
    const markdown = write(block(["    if a:", "      ```"], { role: "code" }), block("    end", { role: "code" }));
    expect(markdown).toBe("````\nif a:\n  ```\n\nend\n````\n");
  });

  test("code on paper is indented by its place", () => {
    const lines = [line("loop {", { bbox: [60, 0, 96, 10] }), line("go", { bbox: [72, 12, 84, 22] })];
    expect(write(block(lines, { role: "code" }))).toBe("```\nloop {\n  go\n```\n");
  });

  test("tables use pipes unless a cell spans", () => {
    expect(write(table(2, 2, ["a|b", 0, 0], ["c", 1, 1]))).toBe("| a\\|b |  |\n| --- | --- |\n|  | c |\n");
    expect(write(table(2, 2, ["<x>", 0, 0, 1, 2], ["c", 1, 1]))).toContain('<td colspan="2">&lt;x&gt;</td></tr>');
  });

  test("furniture is left out unless asked for", () => {
    const document = pages([block("Annual review", { role: "runningHead" }), block("Text")]);
    expect(pagesToMarkdown(document)).toBe("Text\n");
    expect(pagesToMarkdown(document, { keepRunningHeads: true })).toBe("Annual review\n\nText\n");
  });

  test("an empty document is empty", () => {
    expect(write()).toBe("");
  });
});

describe("lines", () => {
  test("broken words are whole, and compounds keep their hyphen", () => {
    const lines = [line("an old har-", { hyphen: "break" }), line("bour, well-", { hyphen: "compound" }), "kept now"];
    expect(write(block(lines))).toBe("an old harbour, well-kept now\n");
  });

  test("a line that ends early keeps its break", () => {
    expect(write(block(["Quay 4", "The old customs house by the river"]))).toBe(
      "Quay 4  \nThe old customs house by the river\n",
    );
  });

  test("so does the longest line of a list of short ones", () => {
    const lines = ["Tea", "Milk", "Rum", "Biscuits from the old bakery by the river", "Salt"];
    expect(write(block(lines))).toBe(`${lines.join("  \n")}\n`);
  });

  test("an empty item keeps its number", () => {
    expect(write(block("6.", { role: "listItem" }))).toBe("6\\.\n");
  });

  test("entries of a list of contents keep their lines", () => {
    expect(write(block(["Tides ...... 4", "Buoys ...... 9"]))).toBe("Tides ...... 4  \nBuoys ...... 9\n");
  });

  test("Japanese lines join without a space", () => {
    expect(write(block(["日本語の", "文章です"]))).toBe("日本語の文章です\n");
  });
});

describe("inline", () => {
  test("emphasis leaves out spaces, and punctuation that touches a word", () => {
    expect(inline({ text: "Note: ", bold: true }, "wet")).toBe("**Note:** wet");
    expect(inline({ text: "Note:", bold: true }, "wet")).toBe("**Note**:wet");
  });

  test("scripts and code are marked, but not a typewritten paragraph", () => {
    expect(inline("area m", { text: "2", superscript: true })).toBe("area m<sup>2</sup>");
    expect(inline("Call ", { text: "a*b", monospace: true })).toBe("Call `a*b`");
    expect(inline({ text: "Dear all", monospace: true })).toBe("Dear all");
  });

  test("only safe links are kept", () => {
    expect(inline("Go!", { text: "here", url: "https://a.example/(x y)" })).toBe(
      "Go\\![here](https://a.example/%28x%20y%29)",
    );
    for (const url of ["javascript:go()", " data:text/html,x", "file:///c", "#page-1-0"]) {
      expect(inline({ text: "here", url })).toBe("here");
    }
  });

  test("brackets cannot make a link, even from two spans", () => {
    expect(inline("[a]", { text: "(/", bold: true }, "b) [c]: d")).toBe("[a]\\(/b) [c]\\: d");
  });

  test("harmless text is not escaped", () => {
    expect(inline("-5 < x_y, R&D [12].")).toBe("-5 < x_y, R&D [12].");
  });
});

describe("continued paragraphs", () => {
  const broken = block([line("over the har-", { hyphen: "break" })]);
  const rest = block("bour wall", { continues: true });
  const note = block([line([{ text: "A note", size: 8 }])]);

  test("join across pages and past notes", () => {
    expect(pagesToMarkdown(pages([broken, note], [rest]))).toBe("over the harbour wall\n\nA note\n");
  });

  test("hold the page marker between two words", () => {
    expect(pagesToMarkdown(pages([broken], [rest]), { pageMarkers: true })).toBe(
      "<!-- page 7 -->\n\nover the harbour <!-- page 8 --> wall\n",
    );
  });

  test("do not move a note behind the next page's marker", () => {
    expect(pagesToMarkdown(pages([broken, note], [rest]), { pageMarkers: true })).toContain(
      "A note\n\n<!-- page 8 -->\n\nbour wall",
    );
  });

  test("do not join over a page that was not selected", () => {
    const [first, , third] = pages([broken], [], [rest]);
    expect(pagesToMarkdown([first, third])).toBe("over the har-\n\nbour wall\n");
  });
});

test("a label cannot close its comment", () => {
  const [first, second] = pages([], []);
  const document = [
    { ...first, label: "F--><b>1" },
    { ...second, label: null },
  ];
  expect(pagesToMarkdown(document, { pageMarkers: true })).toBe(
    "<!-- page F-b-1 -->\n\n<!-- unnumbered page at position 1 -->\n",
  );
});
