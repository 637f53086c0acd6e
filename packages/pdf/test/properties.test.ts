import { isPagewiseError } from "@pagewise/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseCMap } from "../src/fonts/parse-cmap.ts";
import { pageOf, pdfOf, read, stream, textAt } from "./support.ts";

const SETTINGS = { seed: 20270102, numRuns: 200 };
const soup = (words: string) =>
  fc
    .array(
      fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...words.split(" ")) }, fc.integer().map(String), fc.string()),
      {
        maxLength: 80,
        size: "max",
      },
    )
    .map((tokens) => tokens.join(" "));
const hex = (value: number) => `<${value.toString(16).padStart(4, "0")}>`;

it("reads back any printable string", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ maxLength: 40 }), async (text) => {
      expect((await pageOf(textAt(9, 20, text))).text).toBe(text);
    }),
    SETTINGS,
  );
});

it("gives only finite places and real characters for any content", async () => {
  const operators = "q Q cm BT ET Tf Td TD Tm T* Tj TJ ' \" Tz Tc Ts Do BI ID EI BDC EMC re m l c W n f S";
  const operands = "/R /X 0 1 -1 .5 12 300 (ab) <00> [ ] << >> /ActualText";
  const parts = { objects: [stream("(x) Tj /X Do", "/Subtype/Form")], resources: "/XObject<</X 3 0 R>>" };
  await fc.assert(
    fc.asyncProperty(soup(`${operators} ${operands}`), async (content) => {
      const { pages, losses } = await read(pdfOf(`/R 9 Tf ${content}`, parts), { keepHidden: true }, ["rules"]);
      if (!content.includes("BI")) expect(losses).toEqual([]);
      expect(pages[0].text).not.toMatch(/\p{Cc}/u);
      for (const { x, y, advance, style } of pages[0].glyphs)
        expect(Number.isFinite(x + y + advance + style.ascent)).toBe(true);
    }),
    SETTINGS,
  );
});

it("never loses text silently when a file is cut anywhere", async () => {
  const bytes = pdfOf([textAt(9, 20, "one"), textAt(9, 20, "two")]);
  for (let end = 0; end < bytes.length; end++) {
    const result = await read(bytes.subarray(0, end)).catch((error) => {
      if (!isPagewiseError(error)) throw error;
    });
    if (result?.losses.length === 0) expect(result.texts, `cut at ${end}`).toEqual(["one", "two"]);
  }
});

it("never loses text silently when a block of a file is zeroed", async () => {
  const words = ["one", "two", "three"];
  const bytes = pdfOf(words.map((word) => textAt(9, 20, word)));
  for (let start = 0; start + 300 < bytes.length; start += 3) {
    const { texts, losses } = await read(Buffer.from(bytes).fill(0, start, start + 300));
    if (losses.length === 0) expect(texts, `zeroed from ${start}`).toEqual(words);
  }
});

it("maps each code by the last range that holds it", () => {
  const range = fc.tuple(fc.nat(60), fc.nat(20), fc.integer({ min: 0x100, max: 0x2000 }));
  fc.assert(
    fc.property(fc.array(range), fc.nat(80), (ranges, code) => {
      const lines = ranges.map(([low, span, target]) => hex(low) + hex(low + span) + hex(target));
      const cmap = parseCMap(Buffer.from(`beginbfrange ${lines.join("\n")} endbfrange`), () => null);
      const last = ranges.findLast(([low, span]) => code >= low && code <= low + span);
      expect(cmap.lookup(code)).toBe(last && last[2] + code - last[0]);
    }),
    SETTINGS,
  );
});

it("cuts codes of one to four bytes by any CMap", () => {
  const words =
    "begincodespacerange beginbfchar beginbfrange begincidrange usecmap <> <00> <ffffffffff> <0041> [ ] /WMode";
  fc.assert(
    fc.property(soup(words), fc.uint8Array({ minLength: 4 }), (source, bytes) => {
      const cmap = parseCMap(Buffer.from(source), () => null);
      expect([1, 2, 3, 4]).toContain(cmap.lengthAt(bytes, 0));
      expect(["string", "undefined"]).toContain(typeof cmap.textOf(bytes[0]));
    }),
    SETTINGS,
  );
});
