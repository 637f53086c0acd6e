import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { convert, extractPages, extractPageTexts, extractText, lineText, open } from "pagewise";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/files.ts";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";

const numbered = (count) =>
  pdfOf(
    Array.from(
      { length: count },
      (_, i) => textAt(72, 300, `Leaf ${"abc"[i % 3]}.`) + textAt(300, 760, String(i + 11)),
    ),
  );
const twoLines = pdfOf(
  textAt(72, 100, "The lamps are trim-") + textAt(72, 112, "med at dusk.") + textAt(72, 300, "Next"),
);

describe("extraction", () => {
  test("a line ends with one newline, a block with two, and a broken word is joined on its first line", async () => {
    expect(await extractText(twoLines)).toBe("The lamps are trimmed\nat dusk.\n\nNext\n\n");
    expect(await extractText(twoLines, { keepHyphens: true })).toBe("The lamps are trim-\nmed at dusk.\n\nNext\n\n");
  });

  test("JSON has pdftext's keys, and NDJSON the same pages", async () => {
    const pdf = pdfOf(textAt(72, 100, 'A "\\"', "B", 12));
    const pages = JSON.parse(await convert(pdf, { format: "json", keepChars: true }));
    expect(pages).toMatchObject([{ page: 0, bbox: [0, 0, 612, 792], width: 612, height: 792, rotation: 0, refs: [] }]);
    const [span] = pages[0].blocks[0].lines[0].spans;
    const font = { name: "Helvetica-Bold", size: 12, weight: 700 };
    expect(span).toMatchObject({
      text: 'A "\\"\n',
      char_start_idx: 0,
      font,
      url: "",
      superscript: false,
      subscript: false,
    });
    expect(span.chars[0]).toMatchObject({ char: "A", char_idx: 0, rotation: 0, font });
    expect(JSON.parse(await convert(pdf, { format: "ndjson", keepChars: true }))).toEqual(pages[0]);
  });

  test("markup has byte ranges in place of boxes", async () => {
    const [page] = JSON.parse(await convert(Buffer.from("<html><p><b>Hi</b></p>"), { format: "json" }));
    expect(page.bbox).toBeUndefined();
    expect(page.blocks[0].lines[0].spans).toMatchObject([{ text: "Hi\n", start: 12, end: 14, font: { bold: true } }]);
  });

  test("a view into a larger buffer, an ArrayBuffer and gzip all read the same, and stay unchanged", async () => {
    const padded = Buffer.concat([Buffer.alloc(7), twoLines]);
    const inputs = [padded.subarray(7), Uint8Array.from(twoLines).buffer, gzipSync(twoLines)];
    for (const input of inputs) expect(await extractText(input)).toBe(await extractText(twoLines));
    expect(padded.subarray(7)).toEqual(twoLines);
  });

  test("jobs on one document may run side by side", async () => {
    const document = await open(numbered(9));
    const [text, , again] = await Promise.all([document.convert(), document.pageMap(), document.convert()]);
    expect([text, again]).toEqual(Array(2).fill(await extractText(numbered(9))));
  });
});

describe("choosing pages", () => {
  test("by position and by printed number", async () => {
    expect(await extractPageTexts(numbered(6), { pages: "1,4" })).toEqual(["Leaf b.\n\n12\n\n", "Leaf b.\n\n15\n\n"]);
    expect(await (await open(numbered(6))).printed(13, 14)).toBe("Leaf c.\n\n13\n\nLeaf a.\n\n14\n\n");
  });

  test("a page that is not there is an error that names the file", async () => {
    await expect(extractText("examples/report.pdf", { pages: [5] })).rejects.toMatchObject({
      code: "not-found",
      message: "examples/report.pdf: there is no page 5; its pages are 0 to 4",
    });
  });

  test("raw pages are the source's own lines", async () => {
    const document = await open("examples/filing.htm");
    const raw = await document.printed(3, 4, { raw: true });
    expect(readFileSync("examples/filing.htm", "utf8")).toContain(raw.trim());
    expect(raw).toMatch(/north pier.*Properties.*Discussion.*>4</s);
    expect(await document.printed(3, 3, { cleanXml: true })).toContain("<p>3</p>");
  });

  test("extraction covers all documents of a submission unless one is chosen", async () => {
    expect(await extractText("examples/filing.txt")).toMatch(/FORM 10-K.*SUBSIDIARIES/s);
    for (const document of [2, "ex-21"]) {
      expect(await extractText("examples/filing.txt", { document })).toBe("SUBSIDIARIES\n\nExample Piers, Inc.\n\n");
    }
    await expect(open("examples/filing.txt", { document: 3 })).rejects.toThrow(
      "choose by number from: 1 10-K, 2 EX-21",
    );
  });
});

describe("failures", () => {
  const losing = {
    name: "losing",
    pagePass: ({ page }, { report }) => page === 1 && report({ severity: "loss", code: "torn", message: "torn", page }),
  };

  test("lost text throws with the partial result, unless that is allowed", async () => {
    const whole = await extractPageTexts(numbered(2));
    await expect(extractPageTexts(numbered(2), { plugins: [losing] })).rejects.toMatchObject({
      code: "damaged",
      partial: whole,
    });
    const warnings = [];
    const options = { plugins: [losing], allowPartial: true, name: "x.pdf", onWarning: (each) => warnings.push(each) };
    expect(await extractPageTexts(numbered(2), options)).toEqual(whole);
    expect(warnings).toEqual([{ severity: "loss", code: "torn", message: "torn", page: 1, file: "x.pdf" }]);
  });

  test("a loss on one page does not fail a later job on another, and fails a repeated one again", async () => {
    const document = await open(numbered(2), { plugins: [losing] });
    await expect(document.convert()).rejects.toThrow("text was lost on page 1");
    expect(await document.convert({ pages: [0] })).toBe("Leaf a.\n\n11\n\n");
    await expect(document.convert({ pages: [1] })).rejects.toThrow("text was lost on page 1");
  });

  test("a signal stops the work between pages", async () => {
    const controller = new AbortController();
    const seen = [];
    const reading = async () => {
      for await (const { page } of (await open(numbered(5), { signal: controller.signal })).pages()) {
        if (seen.push(page) === 2) controller.abort();
      }
    };
    await expect(reading()).rejects.toMatchObject({ name: "AbortError" });
    expect(seen).toEqual([0, 1]);
  });

  test("gzip that is cut short gives the text that is there, as a loss", async () => {
    const cut = gzipSync("first words\n\nlast words", { level: 0 }).subarray(0, -18);
    await expect(extractText(cut)).rejects.toMatchObject({ code: "damaged", partial: "first words\n\n" });
  });

  test("gzip that holds nothing whole or is past its limit is refused", async () => {
    const packed = gzipSync("words ".repeat(1000));
    await expect(extractText(packed.subarray(0, 11))).rejects.toMatchObject({ code: "damaged" });
    await expect(extractText(packed, { limits: { gunzippedBytes: 100 } })).rejects.toThrow(
      "gunzippedBytes limit of 100",
    );
  });
});

describe("plugins and workers", () => {
  const COUNTING = `export default ({ word }) => ({ name: "counting", documentPass: {
    summarize: (page) => page.blocks.length,
    decide: (counts) => counts.reduce((a, b) => a + b),
    apply(page, total) {
      if (page.page === 30) throw new Error("unlucky");
      page.blocks[0].lines[0].spans[0].text = total + " " + word;
    } } });`;
  const counting = () => {
    const module = join(scratchFolder(), "counting.mjs");
    writeFileSync(module, COUNTING);
    return [{ module, options: { word: "blocks" } }];
  };

  test.each(["text", "json", "markdown"])("workers give the same %s as one thread", async (format) => {
    const options = { format, keepChars: true, pageMarkers: true };
    expect(await convert(numbered(40), { ...options, workers: 3 })).toBe(await convert(numbered(40), options));
  });

  test.each([1, 2])("a document pass sees every page before it changes any, with %i threads", async (workers) => {
    const pages = await extractPages(numbered(20), { plugins: counting(), workers });
    expect(pages.map((page) => lineText(page.blocks[0].lines[0]))).toEqual(Array(20).fill("40 blocks"));
    await expect(extractText(numbered(40), { plugins: counting(), workers })).rejects.toThrow(
      '<bytes>: plugin "counting" failed in its documentPass: unlucky',
    );
  });

  test("plugin objects are refused with workers", async () => {
    await expect(extractText(twoLines, { plugins: [{ name: "x" }], workers: 2 })).rejects.toThrow(
      "{ module, options }",
    );
  });

  test("a user's reader is asked before the one that takes any text", async () => {
    const reader = { accepts: ({ name }) => name.endsWith(".own"), open: () => Promise.reject(new Error("mine")) };
    await expect(open(Buffer.from("text"), { name: "a.own", plugins: [{ name: "own", reader }] })).rejects.toThrow(
      "mine",
    );
  });

  test("what a plugin gets wrong is blamed on it", async () => {
    const formatter = { format: "f", start: () => ({ page: () => ({}) }) };
    await expect(convert(twoLines, { format: "f", plugins: [{ name: "own", formatter }] })).rejects.toThrow(
      'plugin "own" failed in its formatter: it must return a string',
    );
    const document = await open(twoLines, {
      plugins: [{ name: "own", markerFinder: () => [{ label: "3", line: 0 }] }],
    });
    await expect(document.pageMap()).rejects.toThrow('plugin "own" failed in its markerFinder');
    await expect(open(twoLines, { plugins: counting(), configure: { counting: {} } })).rejects.toThrow("its module");
  });

  test.each([
    ["{}", /cannot load the plugin .*own\.mjs: a plugin must be an object with a name/],
    ["{ name: 'own', documentPass: { summarize: () => () => {}, decide() {}, apply() {} } }", /could not be cloned/],
  ])("the module that gives %s is refused with the cause", async (plugin, message) => {
    const module = join(scratchFolder(), "own.mjs");
    writeFileSync(module, `export default () => (${plugin});`);
    await expect(extractText(numbered(20), { plugins: [{ module }], workers: 2 })).rejects.toThrow(message);
  });

  test("options for a built-in plugin that takes none, or does not exist, are refused", async () => {
    await expect(open(twoLines, { configure: { text: { wide: true } } })).rejects.toThrow('text has no option "wide"');
    await expect(open(twoLines, { without: ["nothing"] })).rejects.toThrow('no built-in plugin is named "nothing"');
  });
});
