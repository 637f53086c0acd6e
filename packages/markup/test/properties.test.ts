import fc from "fast-check";
import { expect, it } from "vitest";
import { compactGrid } from "../src/html/grid.ts";
import { expectSound, partOf, wholeText } from "./support.ts";

const TAGS = "p div b a span table tr td th ol li pre h1 br hr sup style title PAGE".split(" ");
const ATTRIBUTES = [
  "",
  "",
  " colspan=2",
  " rowspan=2",
  ' href="#x"',
  " id=x",
  ' style="display:none"',
  " class=pagenum",
];
const TEXTS = ["α", "Ω ψ", " ", "\n", "$", ")", "%", "(1)", "&nbsp;", "&lt;", "&#x1F600;", "\u00a0", "\f"];
const DEBRIS = ["<", ">", "</", "<!--", "-->", '"', "&", "&#", "\0", "\r", "<![CDATA[", "&#0;", "&#13;", "\u200d"];

const tag = fc.constantFrom(...TAGS);
const token = fc.oneof(
  fc.tuple(tag, fc.constantFrom(...ATTRIBUTES)).map(([name, attribute]) => `<${name}${attribute}>`),
  tag.map((name) => `</${name}>`),
  fc.constantFrom(...TEXTS),
);
const soup = (piece: fc.Arbitrary<string>) =>
  fc.array(piece, { maxLength: 60, size: "max" }).map((all) => all.join(""));
const SETTINGS = { seed: 7, numRuns: 200 };

it("reads any tag soup soundly", async () => {
  const openings = fc.constantFrom("<html>", "<html><table><tr><td>", "plain text ");
  const pieces = soup(fc.oneof(token, token, fc.constantFrom(...DEBRIS)));
  const isSound = fc.asyncProperty(openings, pieces, async (opening, body) => {
    expectSound(await partOf(Buffer.from(`${" ".repeat(999)}${opening}${body}`)));
  });
  await fc.assert(isSound, SETTINGS);
});

it("gives the same text for any encoding, line end and tag case", async () => {
  const isSame = fc.asyncProperty(soup(token), async (body) => {
    const saved = body.replaceAll("\n", "\r\n").replace(/<\/?\w+/g, (name) => name.toUpperCase());
    const other = await partOf(Buffer.from(`\ufeff<HTML>${saved}`, "utf16le"));
    expect(wholeText(other)).toEqual(wholeText(await partOf(`<html>${body}`)));
  });
  await fc.assert(isSame, SETTINGS);
});

it("compacts a grid without changing the order of a row's cells", () => {
  const row = fc.array(fc.record({ skip: fc.nat(3), span: fc.integer({ min: 1, max: 3 }) }), { minLength: 1 });
  const keepsOrder = fc.property(fc.array(row, { minLength: 1 }), (rows) => {
    const cells = rows.flatMap((parts, index) => {
      let end = 0;
      return parts.map(({ skip, span }) => {
        end += skip + span;
        return { row: index * 2, column: end - span, rowSpan: 1, columnSpan: span };
      });
    });
    const size = compactGrid(cells);
    expect(size.rows).toBe(rows.length);
    cells.forEach((cell, index) => {
      const next = cells[index + 1];
      expect(cell.column + cell.columnSpan).toBeLessThanOrEqual(next?.row === cell.row ? next.column : size.columns);
    });
  });
  fc.assert(keepsOrder, SETTINGS);
});
