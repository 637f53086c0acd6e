import type { Command } from "commander";
import type { MappedPage, PageMap } from "pagewise";
import { FILE_HELP, runOnDocument } from "../document-job.ts";
import { addFlags, type Flags, outputFlags, readingFlags } from "../flags.ts";
import { tabulate, tell } from "../terminal.ts";

export function addPagesCommand(program: Command): void {
  addFlags(program.command("pages"), outputFlags(), readingFlags())
    .description("the page map: each page's printed number")
    .argument("<file>", FILE_HELP)
    .action((file: string, flags: Flags) =>
      runOnDocument(file, flags, async (document) => {
        const map = await document.pageMap();
        for (const warning of map.warnings) tell(`${document.source.name}: warning: ${warning}`);
        return flags.json ? `${JSON.stringify(map)}\n` : tableOf(map);
      }),
    );
}

function tableOf({ pages }: PageMap): string {
  return tabulate([["page", "label", "run", "confidence", "found by", "marker"], ...pages.map(rowOf)]);
}

function rowOf({ page, label, run, confidence, foundBy, marker }: MappedPage): string[] {
  if (label === null) return [String(page), "-"];
  return [
    String(page),
    label,
    String(run),
    confidence.toFixed(2),
    foundBy ?? "",
    marker?.text.replace(/\s+/g, " ") ?? "",
  ];
}
