import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Hint, indexText, type LineIndex } from "../src/index.ts";

const linesOf = (index: LineIndex) => Array.from({ length: index.count }, (_, line) => index.text(line));

describe("indexText", () => {
  it("gives trimmed, non-blank lines with their places and indents", () => {
    const index = indexText("  one \n\n\ttwo\u00a0more\nthree");
    expect(linesOf(index)).toEqual(["one", "two more", "three"]);
    expect([...Array.from(index.start), ...Array.from(index.end)]).toEqual([2, 9, 18, 5, 17, 23]);
    expect([0, 1, 2].map((line) => index.style(line).indent)).toEqual([2, 8, 0]);
    expect(Array.from(index.hints)).toEqual([Hint.blockStart, Hint.blockStart, 0]);
    expect(index.offsetAt(1, 4)).toBe(13);
  });

  it("takes an array of lines, with or without their ends", () => {
    expect(Array.from(indexText(["a\n", "b\r\n", "c"]).hints)).toEqual([Hint.blockStart, 0, 0]);
  });

  it("breaks pages at form feeds and <PAGE>, whose number is not printed", () => {
    const index = indexText("a\n\fb\n<PAGE>   7\nc<PAGE> 8 apples\n");
    expect(linesOf(index)).toEqual(["a", "b", "c", "8 apples"]);
    expect(index.breaks.map(({ line, offset }) => [line, offset])).toEqual([
      [1, 2],
      [2, 5],
      [3, 17],
    ]);
    expect(index.hints[2] & Hint.pageBreak).toBeTruthy();
  });

  it("drops EDGAR's table tags and dash escapes, and marks the table's lines", () => {
    const index = indexText("a\n<table>\n<caption>\n   1999\n<s>  <c>\n- ----\nCash 5\n</table>\nb\n<page>\n");
    expect(linesOf(index)).toEqual(["a", "1999", "----", "Cash 5", "b"]);
    expect(Array.from(index.hints)).toEqual([4, Hint.table | Hint.blockStart, Hint.table, Hint.table, 4]);
  });

  it("leaves tags alone in text that is no filing", () => {
    expect(linesOf(indexText("Use\n<table>\n- -1"))).toEqual(["Use", "<table>", "- -1"]);
  });

  it("finds each matching line once", () => {
    expect(indexText("item item\nother\n  ITEM 2").search(/item/i)).toEqual([0, 2]);
    expect(indexText("a 1\n\n2\n").search(/^\d$/)).toEqual([1]);
  });

  it("gives the same lines and hints for any line end", () => {
    const line = fc.string({ unit: fc.constantFrom("a", " ", "7", "\f", "<PAGE>", "<TABLE>", "\t", "é") });
    const sameForAllEnds = fc.property(fc.array(line), fc.constantFrom("\r\n", "\r"), (lines, ending) => {
      const [clean, other] = [indexText(lines.join("\n")), indexText(lines.join(ending))];
      expect(linesOf(other)).toEqual(linesOf(clean));
      expect(other.hints).toEqual(clean.hints);
    });
    fc.assert(sameForAllEnds, { seed: 1 });
  });
});
