import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Document, Font, Page, Source } from "pagewise";
import type { Sheet, Summary } from "./data.ts";
import { pointsOf } from "./points.ts";

/** Nothing may be fetched: the page works offline, and a document cannot make it call home. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; " +
  "style-src 'unsafe-inline'; font-src data:; img-src data: blob:";

/** One self-contained HTML page. Document text enters it only as JSON, which the viewer shows as text. */
export async function* inspectorPage(document: Document): AsyncGenerator<string> {
  const trace = await document.tracePageMap();
  const { source } = document;
  const isPdf = trace.index.sheets !== undefined;
  const { pages, warnings } = trace.map;
  const summary: Summary = { name: basename(source.name), isPdf, pages, warnings, ...pointsOf(trace) };
  yield '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>Pagewise inspector</title>\n';
  yield `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n`;
  yield `<style>${asset("viewer.css")}</style></head><body>\n${json("summary", summary)}`;
  if (isPdf) yield* pdfParts(document, source);
  yield `<script>${asset("viewer.js")}</script></body></html>\n`;
}

async function* pdfParts(document: Document, { bytes }: Source): AsyncGenerator<string> {
  const sizes: number[][] = [];
  for await (const page of document.pages()) {
    sizes.push([page.width, page.height]);
    yield json(`sheet-${page.page}`, sheetOf(page));
  }
  yield json("sizes", sizes);
  yield json("pdf", Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"));
  yield json("pdfjs-data", JSON.parse(asset("pdfjs-data.json")));
  yield json("pdfjs-worker", asset("pdfjs-worker.js"));
  yield `<script>${asset("painter.js")}</script>\n`;
}

function sheetOf(page: Page): Sheet {
  const fonts = new Map<Font, number>();
  const numberOf = (font: Font): number => fonts.get(font) ?? fonts.set(font, fonts.size).size - 1;
  const blocks = page.blocks.map(({ bbox, role, level, table, lines }): Sheet["blocks"][number] => ({
    bbox,
    role,
    level,
    cells: table?.cells.map((cell) => cell.bbox),
    lines: lines.map((line) => ({
      bbox: line.bbox,
      spans: line.spans.map((span) => [span.bbox, numberOf(span.font), span.text.trimEnd()]),
    })),
  }));
  return { fonts: [...fonts.keys()], blocks };
}

function json(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>\n`;
}

function asset(name: string): string {
  return readFileSync(new URL(`./viewer/${name}`, import.meta.url), "utf8");
}
