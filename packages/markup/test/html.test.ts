import { Hint } from "@pagewise/core";
import { describe, expect, it } from "vitest";
import { blocksOf, indexOf, linesOf, partOf, textsOf } from "./support.ts";

describe("lines", () => {
  it.each([
    ["<p>one\n  two<p>three<br>four", ["one two", "three", "four"]],
    ["<p>Ma<b>na</b><i>ge</i> <u>ment</u>", ["Manage ment"]],
    ["<p>&nbsp; A&amp;B&#160;&#160;&#147;x&#148; &copy 1 < 2&#8203;</p><p>&#xA0;</p>", ["A&B “x” © 1 < 2"]],
    ["<p>hy&shy;phen\u0007ated", ["hyphenated"]],
    ['<p>1.<span style="padding-left:9pt">Scope</span><span style="margin-left:.2pt">s</span>', ["1. Scopes"]],
    ['<p><span style="display:inline-block;width:2em">a</span>b', ["a b"]],
    ['<div>12<div style="display:inline">3</div></div>a<span style="display:block">b</span>', ["123", "a", "b"]],
    ['<div style="float:left">(a)</div><div>text</div><div>next</div>', ["(a) text", "next"]],
    ['<div style="display:flex"><div>•</div><div>text</div></div><p>next', ["• text", "next"]],
    ['<p title="a>b">x</p><p title="a>c">y</p><p title="a>b">z', ["x", "y", "z"]],
    ['<p><ix:nonFraction name="a:b" format="c">1,2</ix:nonFraction>00', ["1,200"]],
    ["<table><tr><td><p>a</p><td>&nbsp;<td><div>b</div><tr><td>c</table>d", ["a\tb", "c", "d"]],
    ["<pre>  a  b\r\n\r\n<b>c</b>   d</pre>", ["a  b", "c   d"]],
    ['<font face="Wingdings">x</font> x <font face="Wingdings 2">T</font>', ["☒ x ☒"]],
    ['Tide<font face="Symbol">&#210;</font> <i style="font:9pt Wingdings">&#xF0A8;</i>', ["Tide® ☐"]],
    ['<i style="font-family:Segoe UI Symbol">£</i>5', ["£5"]],
    ["5<sup>1</sup>/<sub>2</sub>% of 9<sup>2</sup>", ["5 1/2% of 92"]],
    ["<p>a</p></body></html><p>b<textarea><b>c</textarea>", ["a", "b", "<b>c"]],
    ['<div style="float:left">12</div><hr><p>next', ["12", "next"]],
    ["<table><tr><td>2023<hr><td>2024<hr></table>", ["2023\t2024"]],
    ["<p>cut <a href='x", ["cut"]],
  ])("reads %j", async (html, lines) => {
    expect(linesOf(await indexOf(html))).toEqual(lines);
  });

  it("joins positioned fragments that stand level", async () => {
    const at = (top: number, text: string) => `<div style="position:absolute;top:${top}px">${text}</div>`;
    const index = await indexOf(at(10, "Page") + at(10, "4") + at(10, "of 9") + at(30, "Next"));
    expect(linesOf(index)).toEqual(["Page 4 of 9", "Next"]);
    expect(index.hints[0] & Hint.positioned).toBeTruthy();
  });

  it("finds the end of a long paragraph before trailing entities", async () => {
    const text = "word ".repeat(50).trim();
    const index = await indexOf(`${text}&amp;&nbsp; &#160; <p>`);
    expect(index.text(0)).toBe(`${text}&`);
    expect(index.end[0]).toBe(6 + text.length + 5);
  });

  it("counts both characters of an entity that stands for two", async () => {
    expect((await indexOf("&nvlt;")).length[0]).toBe(2);
  });

  it("reads 300,000 nested elements", async () => {
    expect(linesOf(await indexOf(`${"<div>".repeat(300_000)}1${"</span>".repeat(100_000)}`))).toEqual(["1"]);
  });
});

describe("hidden text", () => {
  it.each([
    "<head><title>no</title><style>p{}</style><script>if (a<b) no('</p>')</script></head>yes",
    '<div style="DISPLAY: none"><div>no</div><p style="display:block">no</div>yes',
    "<p hidden>no<p>yes",
    "<!-- no --><?no?><template>no</template>yes",
    "<ix:header><ix:hidden>no</ix:hidden></ix:header>yes",
    '<p style="visibility:hidden">no<b style="visibility:visible">yes</b>',
    "<style>/* c */ p.a, .b {display:none} @media print {.c {display:none}}</style><p class=a>no<p class='x b'>no<p class=c>yes",
    '<table><tr><td style="display:none">no<td>yes</table>',
    '<div style="display:none"/>yes<script>no',
    '<body style="display:none">yes',
    "<title>yes",
  ])("is left out of %j", async (html) => {
    expect(linesOf(await indexOf(html))).toEqual(["yes"]);
  });

  it("is kept on request, but for code", async () => {
    expect(linesOf(await indexOf("<p hidden>a<script>b</script>", { keepHidden: true }))).toEqual(["a"]);
  });
});

describe("breaks", () => {
  it.each([
    'a<p style="page-break-before:always">b',
    '<p STYLE="PAGE-BREAK-AFTER: always">a<p>b',
    'a<div style="break-before: page"></div>b',
    "<style>@media print { .pb { page-break-after: always } }</style>a<br class=pb>b",
    '<p style="page-break-after:always">a</p><p style="page-break-before:always">b',
    "<pre>a\n<PAGE>   7\nb</pre>",
    "<pre>a\fb</pre>",
    '<p style="position:absolute;top:0">a</p><br style="break-after:page"><p style="position:absolute;top:0">b',
    "a<!-- PAGEBREAK -->b",
  ])("finds one in %j", async (html) => {
    const index = await indexOf(html);
    expect(linesOf(index)).toEqual(["a", "b"]);
    expect(index.breaks).toMatchObject([{ line: 1, hint: Hint.pageBreak }]);
    expect(index.hints[1] & Hint.pageBreak).toBeTruthy();
  });

  it("tells rules from breaks, and counts a page that holds only a picture", async () => {
    const pageBreak = '<br style="page-break-after:always">';
    const index = await indexOf(`a<hr><p style="page-break-before:avoid">b${pageBreak}<img>${pageBreak}`);
    expect(index.breaks.map(({ hint }) => hint)).toEqual([Hint.rule, Hint.pageBreak, Hint.pageBreak]);
    expect(index.breaks[0].offset).toBe(7);
  });
});

describe("hints and places", () => {
  it("says bold only of a line that is all bold", async () => {
    const index = await indexOf(
      '<p align=center><b>a</b> <span style="font:bold 9pt Arial">bcd</span><p><b>a</b>b<h2>c',
    );
    expect(Array.from(index.hints, (hints) => hints & (Hint.bold | Hint.centred))).toEqual([144, 0, 16]);
    expect([index.style(0).size, index.style(2).headingLevel]).toEqual([9, 2]);
  });

  it("ends bold at a misnested end tag, and ignores one from outside the table", async () => {
    const index = await indexOf("<b><p>a</b><br>b</p><div><table><tr><td>c</div><td>d</table>");
    expect(linesOf(index)).toEqual(["a", "b", "c\td"]);
    expect(Array.from(index.hints, (hints) => hints & Hint.bold)).toEqual([Hint.bold, 0, 0]);
  });

  it("places a page number inside a paragraph", async () => {
    const body = "<p>x&mdash;y\n  z<span class=pagenum>[Pg&nbsp;8]</span>on";
    const index = await indexOf(body);
    expect(index.text(0)).toBe("x—y z [Pg 8] on");
    expect(index.hints[0] & Hint.pageClass).toBeTruthy();
    expect(index.offsetAt(0, 10)).toBe(6 + body.indexOf("8"));
  });

  it.each(["display:none", "visibility:hidden"])("keeps an e-book's page number despite %s", async (hiding) => {
    const index = await indexOf(
      `<style>.pagenum,.aside{${hiding}}</style><p>a<i class=pagenum>8</i>b<i class=aside>c</i>`,
    );
    expect(linesOf(index)).toEqual(["a 8 b"]);
  });

  it("takes the class page for a number on a span, and for the page itself on a block", async () => {
    const index = await indexOf("<div class=page><p>a<p>b<span class=page>8</span></div>");
    expect(Array.from(index.hints, (hints) => hints & Hint.pageClass)).toEqual([0, Hint.pageClass]);
  });

  it("follows links to ids and names", async () => {
    const links = ["#A", "#b", "#none", "https://example.com/#b"].map((href) => `<p><a href="${href}">to</a>`);
    const index = await indexOf(`${links.join("")}<a name=a></a><p>one<div id="b"></div><p>two`);
    expect([0, 1, 2, 3, 4].map((line) => index.linkTarget(line))).toEqual([4, 5, -1, -1, -1]);
  });

  it("searches lines, not the tags between them", async () => {
    expect((await indexOf("<p class=item>a<p>Item 1<p>b")).search(/item/i)).toEqual([1]);
  });
});

describe("blocks", () => {
  it("gives spans their font, link, script and places", async () => {
    const [block] = await blocksOf('<font size=2>𝒳 <b>b</b><sup>2</sup> <a href="/q?a&amp;b"><i>c</i></a>');
    expect(block.lines[0].spans).toMatchObject([
      { text: "𝒳 ", charStartIdx: 0, charEndIdx: 1, font: { size: 10, bold: false }, start: 19, end: 21 },
      { text: "b", font: { bold: true, weight: 700 } },
      { text: "2 ", superscript: true },
      { text: "c\n", url: "/q?a&b", font: { italic: true }, charEndIdx: 6 },
    ]);
  });

  it("gives roles to headings, list items and code", async () => {
    const blocks = await blocksOf(
      "<h3>T</h3><ol start=3><li>a<ul><li>b</ul><li>c</ol><ol type=I><li value=4>d</ol><pre> e\n  f",
    );
    expect(textsOf(blocks)).toEqual(["T", "3. a", "• b", "4. c", "IV. d", " e\n  f"]);
    expect(blocks.map(({ role, level }) => `${role} ${level ?? 0}`)).toEqual([
      "heading 3",
      "listItem 1",
      "listItem 2",
      "listItem 1",
      "listItem 1",
      "code 0",
    ]);
  });

  it("parts blocks at two line breaks", async () => {
    expect(textsOf(await blocksOf("a<br>b<br><br>c"))).toEqual(["a\nb", "c"]);
  });

  it("cuts through a line", async () => {
    const html = "<p><b>one {9} two</b></p>";
    const part = await partOf(html);
    const cut = html.indexOf("{");
    expect(textsOf(part.blocks({ start: 0, end: cut }))).toEqual(["one"]);
    expect(part.blocks({ start: cut, end: html.length })[0].lines[0].spans).toMatchObject([
      { text: "{9} two\n", start: cut, font: { bold: true } },
    ]);
  });
});
