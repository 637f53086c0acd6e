import { brotliCompressSync, deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { pdfReader } from "../src/index.ts";
import { edited, pdfOf, pdfOfObjects, read, stream, textAt } from "./support.ts";

const HELLO = textAt(9, 20, "hello");
const THREE_PAGES = pdfOf(["one", "two", "three"].map((word) => textAt(9, 20, word)));
const withStream = (data: string | Uint8Array, entries: string) =>
  pdfOf("", { objects: [stream(data, entries)], page: "/Contents 3 0 R" });
const LONG = Array.from({ length: 400 }, (_, i) => textAt(9, 20, `${i * i},`)).join("");

/** A file whose catalog and pages lie in an object stream, indexed by a cross-reference stream. */
function compressedPdf() {
  const inner = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Count 1/Kids[3 0 R]>>",
    "<</Type/Page/Contents 4 0 R>>",
  ];
  const head = `1 0 2 ${inner[0].length} 3 ${inner[0].length + inner[1].length} `;
  const container = stream(
    deflateSync(head + inner.join("")),
    `/Type/ObjStm/N 3/First ${head.length}/Filter/FlateDecode`,
  );
  const body = `%PDF-1.5\n4 0 obj\n${stream(HELLO)}\nendobj\n5 0 obj\n${container}\nendobj\n`;
  const rows = [
    [2, 5, 0],
    [2, 5, 1],
    [2, 5, 2],
    [1, 9, 0],
    [1, body.indexOf("5 0 obj"), 0],
  ];
  const predicted = rows.flatMap((row, i) => [2, ...row.map((byte, j) => byte - (rows[i - 1]?.[j] ?? 0))]);
  const entries = "/Type/XRef/W[1 1 1]/Index[1 5]/Root 1 0 R/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 3>>";
  const index = stream(deflateSync(Uint8Array.from(predicted)), entries);
  return Buffer.from(`${body}6 0 obj\n${index}\nendobj\nstartxref\n${body.length}\n%%EOF`, "latin1");
}

describe("recognition", () => {
  const accepts = (text: string, name = "input") => pdfReader().reader?.accepts({ name, bytes: Buffer.from(text) });

  it("takes a PDF after junk or without its header, but not text that quotes one", () => {
    expect(accepts("Content-Type: application/pdf\r\n\r\n%PDF-1.4\n%xx\n1 0 obj")).toBe(true);
    expect(accepts("%xx\n1 0 obj\n<<")).toBe(true);
    expect(accepts("Such files start with %PDF-1.4, and so on.")).toBe(false);
    expect(accepts("<DOCUMENT>\n<TEXT>\n%PDF-1.4\n1 0 obj")).toBe(false);
  });

  it("refuses what is only named like one", async () => {
    expect(accepts("<html>", "A.PDF")).toBe(true);
    await expect(read(Buffer.from("<html>"))).rejects.toMatchObject({
      code: "unsupported",
      message: expect.stringContaining("not a PDF"),
    });
  });
});

describe("sound files", () => {
  it.each([
    ["/FlateDecode", deflateSync(HELLO)],
    ["/BrotliDecode", brotliCompressSync(HELLO)],
    ["[/ASCIIHexDecode/Fl]", `${deflateSync(HELLO).toString("hex")}>`],
    ["/RunLengthDecode", `${String.fromCharCode(HELLO.length - 1)}${HELLO}\x80`],
  ])("decode %s", async (filter, data) => {
    expect(await read(withStream(data, `/Filter${filter}`))).toMatchObject({ texts: ["hello"], diagnostics: [] });
  });

  it("may keep objects in streams", async () => {
    expect(await read(compressedPdf())).toMatchObject({ texts: ["hello"], diagnostics: [] });
  });

  it("give their latest update", async () => {
    const updated = edited(pdfOf(HELLO), (text) => {
      const object = `4 0 obj\n${stream(textAt(9, 20, "newer"))}\nendobj\n`;
      const table = `xref\n4 1\n${String(text.length).padStart(10, "0")} 00000 n \n`;
      const trailer = `trailer<</Root 1 0 R/Prev ${text.indexOf("xref")}>>\nstartxref\n${text.length + object.length}\n%%EOF`;
      return text + object + table + trailer;
    });
    expect((await read(updated)).texts).toEqual(["newer"]);
    const cut = await read(updated.subarray(0, updated.indexOf("newer") - 40));
    expect(cut.losses).toContainEqual(["truncated-file", undefined]);
  });

  it("are read from a view, which stays as it was", async () => {
    const padded = Buffer.concat([Buffer.alloc(7), THREE_PAGES]);
    expect((await read(padded.subarray(7))).texts).toEqual(["one", "two", "three"]);
    expect(padded.subarray(7)).toEqual(THREE_PAGES);
  });

  it("may hold a string of zeros", async () => {
    const bytes = pdfOf(HELLO, { page: `/PieceInfo(${"\0".repeat(600)})` });
    expect(await read(bytes)).toMatchObject({ texts: ["hello"], diagnostics: [] });
  });

  it("may be long", async () => {
    const numbers = Array.from({ length: 2500 }, (_, i) => String(i));
    expect((await read(pdfOf(numbers.map((number) => textAt(9, 20, number))))).texts).toEqual(numbers);
  });
});

describe("harmless damage", () => {
  it.each<[string, (text: string) => string]>([
    ["junk at both ends", (text) => `Subject: a file\n\n${text}<html>Thanks</html>`],
    ["a wrong startxref", (text) => text.replace(/startxref\s+\d+/, "startxref\n17")],
    ["shifted offsets", (text) => text.replace("2 0 obj", "      \n2 0 obj")],
    ["wrong lengths", (text) => text.replace(/Length \d\d/g, "Length 11")],
    ["no index", (text) => `${text.slice(0, text.indexOf("xref"))}trailer<</Root 1 0 R>>`],
    ["a loop in the page tree", (text) => text.replace("/Kids[", "/Kids[2 0 R ")],
    ["a wrong page count", (text) => text.replace("/Count 3", "/Count 9")],
  ])("%s changes nothing", async (_, change) => {
    expect(await read(edited(THREE_PAGES, change))).toMatchObject({ texts: ["one", "two", "three"], diagnostics: [] });
  });

  it("a missing checksum changes nothing", async () => {
    const bytes = withStream(deflateSync(HELLO).subarray(0, -4), "/Filter/FlateDecode");
    expect(await read(bytes)).toMatchObject({ texts: ["hello"], diagnostics: [] });
  });

  it("object streams are found without an index", async () => {
    const bytes = compressedPdf();
    expect((await read(bytes.subarray(0, bytes.indexOf("6 0 obj")))).texts).toEqual(["hello"]);
  });
});

describe("loss", () => {
  it("keeps the place of a page that is cut off", async () => {
    const { texts, losses, pages } = await read(THREE_PAGES.subarray(0, THREE_PAGES.indexOf("7 0 obj")));
    expect(texts).toEqual(["one", "two", ""]);
    expect(losses).toEqual([["lost-page", 2]]);
    expect(pages[2].flags).toEqual(["damaged"]);
  });

  it("names a page whose content is overwritten or gone", async () => {
    const erase = (text: string) => text.replace(/6 0 obj.*?endobj/s, (object) => "\0".repeat(object.length));
    for (const change of [erase, (text: string) => erase(text).replace("startxref", "")]) {
      expect(await read(edited(THREE_PAGES, change))).toMatchObject({
        texts: ["one", "", "three"],
        losses: [["lost-page", 1]],
      });
    }
  });

  it("notices a hole in an unfiltered stream", async () => {
    const bytes = pdfOf(LONG).fill(0, 3000, 4000);
    expect((await read(bytes)).losses).toEqual([["damaged-page", 0]]);
  });

  it("saves the start of a broken compressed stream", async () => {
    const data = deflateSync(LONG);
    for (const broken of [data.subarray(0, 900), Buffer.from(data).fill(0, 900, 950)]) {
      const { texts, losses } = await read(withStream(broken, "/Filter/FlateDecode"));
      expect(texts[0]).toMatch(/^0,1,4,9,.*,2500,/);
      expect(losses).toEqual([["damaged-page", 0]]);
    }
  });

  it("finds pages whose tree is lost, and content whose pages are", async () => {
    const page = (contents: number) => `<</Type/Page/Parent 9 0 R/Contents ${contents} 0 R>>`;
    const bytes = pdfOfObjects([stream(HELLO), stream(textAt(9, 20, "again")), page(1), page(2)]);
    for (const end of ["xref", "3 0 obj"]) {
      const { texts, losses } = await read(bytes.subarray(0, bytes.indexOf(end)));
      expect(texts).toEqual(["hello", "again"]);
      expect(losses[0]).toEqual(["truncated-file", undefined]);
    }
  });

  it("reports pages that went with their list", async () => {
    const bytes = Buffer.from(THREE_PAGES).fill(0, THREE_PAGES.indexOf("2 0 obj"), THREE_PAGES.indexOf("5 0 obj"));
    const { texts, losses } = await read(bytes);
    expect(texts).toEqual(["two", "three"]);
    expect(losses[0]).toEqual(["damaged-file", undefined]);
  });

  it("refuses a file with nothing left", async () => {
    await expect(read(THREE_PAGES.subarray(0, 30))).rejects.toMatchObject({ code: "damaged" });
  });
});

describe("limits", () => {
  it.each([
    ["decodedBytes", withStream(deflateSync(" ".repeat(5000)), "/Filter/FlateDecode")],
    ["decodedBytes", withStream("\x81 ".repeat(100), "/Filter/RunLengthDecode")],
    ["nesting", pdfOf("", { page: `/Deep${"[".repeat(2000)}${"]".repeat(2000)}` })],
    ["glyphsPerPage", pdfOf(HELLO.repeat(21))],
  ])("name %s", async (name, bytes) => {
    const refusal = read(bytes, { limits: { decodedBytes: 4000, glyphsPerPage: 100 } });
    await expect(refusal).rejects.toMatchObject({ code: "limit", message: expect.stringContaining(name) });
  });
});
