import type { Page } from "pagewise";

/** Imports a peer from the folder that it is installed in. */
export type Importer = <Module>(specifier: string) => Promise<Module>;

type Jobs = Record<string, (bytes: Buffer, query: string) => Promise<unknown>>;

interface PdfJs {
  getDocument(source: object): {
    promise: Promise<{ numPages: number; getPage(number: number): Promise<PdfJsPage> }>;
    destroy(): Promise<void>;
  };
}

interface PdfJsPage {
  getTextContent(): Promise<{ items: { str: string; hasEOL: boolean }[] }>;
}

async function pagewise(): Promise<Jobs> {
  const { convert, extractPages, extractPageTexts, lineText, open } = await import("pagewise");
  const allowPartial = true;
  const textOf = ({ blocks }: Page): string => blocks.map(({ lines }) => lines.map(lineText).join("\n")).join("\n\n");
  const markdown = (bytes: Buffer): Promise<string> => convert(bytes, { allowPartial, format: "markdown" });
  return {
    structured: async (bytes) => (await extractPages(bytes, { allowPartial })).map(textOf),
    text: (bytes) => extractPageTexts(bytes, { allowPartial }),
    json: async (bytes) => Buffer.byteLength(await convert(bytes, { allowPartial, format: "json" })),
    chars: async (bytes) => (await extractPages(bytes, { allowPartial, keepChars: true })).length,
    sort: async (bytes) => (await extractPageTexts(bytes, { allowPartial, sort: true })).length,
    markdown,
    tables: markdown,
    pagination: async (bytes) => (await (await open(bytes)).pageMap()).pages,
    async sections(bytes, query) {
      const { start, end } = await (await open(bytes)).section(query);
      return { start, end };
    },
  };
}

async function pdfJs(importPeer: Importer): Promise<Jobs> {
  const { getDocument } = await importPeer<PdfJs>("pdfjs-dist/legacy/build/pdf.mjs");
  const text = async (bytes: Buffer): Promise<string[]> => {
    const task = getDocument({ data: new Uint8Array(bytes), cMapUrl: "node_modules/pdfjs-dist/cmaps/", verbosity: 0 });
    const document = await task.promise;
    const texts: string[] = [];
    while (texts.length < document.numPages) {
      const { items } = await (await document.getPage(texts.length + 1)).getTextContent();
      texts.push(items.map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str)).join(""));
    }
    await task.destroy();
    return texts;
  };
  return { structured: text };
}

async function liteparse(importPeer: Importer): Promise<Jobs> {
  type Parser = new (options: object) => { parse(bytes: Buffer): Promise<{ text: string }> };
  const { LiteParse } = await importPeer<{ LiteParse: Parser }>("@llamaindex/liteparse");
  const parser = new LiteParse({ outputFormat: "markdown", imageMode: "off", ocrEnabled: false, quiet: true });
  const markdown = async (bytes: Buffer): Promise<string> => (await parser.parse(bytes)).text;
  return { markdown, tables: markdown };
}

async function pdfInspector(importPeer: Importer): Promise<Jobs> {
  const peer = await importPeer<{ processPdf(bytes: Buffer): { markdown?: string } }>("@firecrawl/pdf-inspector");
  const markdown = async (bytes: Buffer): Promise<string> => peer.processPdf(bytes).markdown ?? "";
  return { markdown, tables: markdown };
}

/** No peer finds page numbers or sections at a useful speed, so the yardstick is a parse that does nothing. */
async function bareParse(): Promise<Jobs> {
  const { Parser } = await import("htmlparser2");
  const ignore = (): void => {};
  const parse = async (bytes: Buffer): Promise<string> => {
    new Parser({ onopentag: ignore, ontext: ignore }).end(bytes.toString("latin1"));
    return "";
  };
  return { pagination: parse, sections: parse };
}

export const LIBRARIES: Record<string, (importPeer: Importer) => Promise<Jobs>> = {
  pagewise,
  "pdf.js": pdfJs,
  liteparse,
  "pdf-inspector": pdfInspector,
  htmlparser2: bareParse,
};
