import { mainDocuments, pdfs, repeated, sectionQueries } from "./inputs.ts";
import { alignment } from "./scores/alignment.ts";
import { markdownScores } from "./scores/markdown.ts";
import { markerScores, sectionScores } from "./scores/paged.ts";
import { tableScores } from "./scores/tables.ts";
import { emptyNode, mutool, pagewiseBatch, pagewiseCommand, pdftotext } from "./tools/commands.ts";
import * as library from "./tools/libraries.ts";
import type { Suite, Tool } from "./types.ts";

const { pagewise, pymupdf, pdftext, liteparse, pdfInspector, htmlparser2 } = library;

function onPdfs(about: string, tools: Tool[], score?: Suite["score"]): Suite {
  return { about, tools, score, unit: "page", items: pdfs };
}

export const SUITES: Readonly<Record<string, Suite>> = {
  structured: onPdfs(
    "blocks, lines and spans",
    [pagewise, pymupdf, library.pdfJs, library.pdfplumber, pdftext],
    alignment,
  ),
  text: onPdfs("plain text", [pagewise, pymupdf, library.pypdfium2, pdftotext, mutool("txt"), pdftext], alignment),
  json: onPdfs("JSON", [pagewise, pymupdf]),
  chars: onPdfs("a box per character", [pagewise, pymupdf]),
  sort: onPdfs("text in reading order", [pagewise, pymupdf, pdftotext]),
  markdown: onPdfs("Markdown", [pagewise, pdfInspector, liteparse], markdownScores),
  tables: onPdfs("tables", [pagewise, pdfInspector, liteparse, pymupdf], tableScores),
  pagination: {
    about: "page maps of markup",
    unit: "MB",
    tools: [pagewise, htmlparser2],
    items: mainDocuments,
    score: markerScores,
  },
  sections: {
    about: "sections of markup",
    unit: "MB",
    tools: [pagewise, htmlparser2],
    items: sectionQueries,
    score: sectionScores,
  },
  cli: onPdfs("plain text, whole process", [
    pagewiseCommand(),
    pagewiseCommand("--workers", "1"),
    pdftotext,
    mutool("txt"),
  ]),
  "cli-chars": onPdfs("a box per character, whole process", [
    pagewiseCommand("--json", "--keep-chars"),
    mutool("stext"),
  ]),
  "start-up": {
    about: "a small file, whole process",
    unit: "file",
    tools: [pagewiseCommand(), emptyNode, pdftotext],
    items: pdfs,
  },
  batch: {
    about: "a batch, whole process",
    unit: "file",
    tools: [pagewiseBatch(2), pagewiseBatch(1)],
    items: repeated,
  },
};
