import { type Block, lineText } from "@pagewise/core";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { pagesToMarkdown } from "../../src/markdown/index.ts";
import { block, line, pages, table } from "./support.ts";

const RUNS = { seed: 5, numRuns: 1000 };
const parser = new MarkdownIt({ html: true });
parser.validateLink = () => true;

const TOKENS = [
  ..."\\`*_~[]()<>&#!-+=:|.;\"'$ \t\n\r\u00a0\u2028\u001baé1語😀“",
  ...["    ", "```", "~~~", "---", "1. ", "[1]", "amp;", "&#35;", "<b>", "<!--", "-->", "](", "http://a.b", "word"],
];
const text = fc.string({ unit: fc.constantFrom(...TOKENS), minLength: 1, maxLength: 5 });
const rarely = fc.nat(5).map((n) => n === 0);
const url = fc.oneof(
  { weight: 4, arbitrary: fc.constant("") },
  text.map((tail) => `https://a.example/${tail}`),
  text.map((tail) => `javascript:${tail}`),
);
const piece = fc.record({ text, url, bold: fc.boolean(), italic: rarely, monospace: rarely, superscript: rarely });
const lines = fc.array(
  fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => line(pieces)),
  { minLength: 1, maxLength: 3 },
);

const OWN_TAGS = /<\/?(?:p|h\d|ul|li|pre|code|em|strong|sup|br|a|t(?:able|head|body|r|d|h))(?: colspan="2")?>/g;
const OWN_LINK_OR_MARKER = /<a href="https:\/\/a\.example\/[^"]*">|<!-- page \d+ -->/g;
const visible = (content: string) => content.replace(/[\s\p{Cc}]/gu, "");

/** The text that a reader sees. Any tag that is not the formatter's own fails the test. */
function rendered(...content: Block[][]) {
  const html = parser.render(pagesToMarkdown(pages(...content), { pageMarkers: true }));
  const bare = html.replace(OWN_TAGS, "").replace(OWN_LINK_OR_MARKER, "");
  expect(bare).not.toMatch(/[<>]/);
  const decoded = bare.replace(/&(?:lt|gt|quot|amp);/g, (entity) => parser.utils.unescapeAll(entity));
  return { html, text: visible(decoded) };
}

test.each([undefined, "heading", "code"] as const)("a block with the role %s reads as it was written", (role) => {
  const property = fc.property(lines, lines, (first, second) => {
    // A heading drops its underline.
    fc.pre(role !== "heading" || ![...first, ...second].some((each) => /^\s*[-=_]{3}/.test(lineText(each))));
    const { html, text } = rendered([block(first, { role })], [block(second, { role, continues: true })]);
    expect(text).toBe(visible([...first, ...second].map(lineText).join("")));
    if (role === undefined) expect(html).not.toMatch(/<(?:h\d|ul|pre|table)/);
  });
  fc.assert(property, RUNS);
});

test("a list item stays one item", () => {
  const property = fc.property(lines, (own) => {
    own[0].spans.unshift({ ...line("").spans[0], text: "• " });
    const { html, text } = rendered([block(own, { role: "listItem" })]);
    expect(text).toBe(visible(own.map(lineText).join("")).slice(1));
    expect(html.split("<li>").length).toBeLessThanOrEqual(2);
  });
  fc.assert(property, RUNS);
});

test("cells keep their text and their number", () => {
  const property = fc.property(text, text, text, fc.constantFrom(1, 2), (a, b, c, span) => {
    const { html, text } = rendered([table(2, 2, [a, 0, 0, 1, span], [b, 1, 0], [c, 1, 1])]);
    expect(text).toBe(visible(a + b + c));
    expect(html.match(/<t[dh][ >]/g)).toHaveLength(5 - span);
  });
  fc.assert(property, RUNS);
});
