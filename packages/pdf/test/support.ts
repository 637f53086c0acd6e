import { createContext, type Diagnostic, type Feature, type GlyphPage, type ReadOptions } from "@pagewise/core";
import { pdfOf } from "../../../test/support/pdf.ts";
import { pdfReader } from "../src/index.ts";

export { pdfOf, pdfOfObjects, stream, textAt } from "../../../test/support/pdf.ts";

/** A page with its glyphs copied out of the reader's buffer. */
function snapshot(page: GlyphPage) {
  const { count, unit, x, y, advance, style, joined, styles } = page.glyphs;
  const round = (value: number) => Math.round(value * 100) / 100;
  const glyphs = Array.from({ length: count }, (_, i) => ({
    char: String.fromCharCode(unit[i]),
    x: round(x[i]),
    y: round(y[i]),
    advance: round(advance[i]),
    joined: joined[i],
    style: styles[style[i]],
  }));
  return { ...page, glyphs, text: glyphs.map(({ char }) => char).join("") };
}

export async function read(bytes: Uint8Array, options: ReadOptions = {}, wants: Feature[] = []) {
  const diagnostics: Diagnostic[] = [];
  const report = (diagnostic: Diagnostic) => diagnostics.push(diagnostic);
  const context = createContext({ source: { name: "test.pdf", bytes }, options, wants: new Set(wants), report });
  const document = await pdfReader().reader?.open(context);
  if (document?.kind !== "glyphs") throw new Error("not a PDF");
  const pages = [];
  for (let i = 0; i < document.pageCount; i++) pages.push(snapshot(await document.readPage(i, context)));
  const losses = diagnostics.filter(({ severity }) => severity === "loss").map(({ code, page }) => [code, page]);
  return { document, pages, diagnostics, losses, texts: pages.map(({ text }) => text) };
}

/** The first page of a file with this content. */
export async function pageOf(...parts: Parameters<typeof pdfOf>) {
  return (await read(pdfOf(...parts))).pages[0];
}

/** A page that shows `string` in the font whose dictionary holds `entries`. */
export function shownIn(entries: string, string: string, objects: string[] = []) {
  return pageOf(`BT /F 10 Tf 100 700 Td ${string} Tj ET`, { fonts: `/F<</Type/Font${entries}>>`, objects });
}

export function edited(bytes: Buffer, change: (text: string) => string) {
  return Buffer.from(change(bytes.toString("latin1")), "latin1");
}
