import type { Command } from "commander";
import type { TocEntry, TocOptions } from "pagewise";
import { FILE_HELP, runOnDocument } from "../document-job.ts";
import { addFlags, type Flags, flag, outputFlags, readingFlags } from "../flags.ts";
import { tabulate, tell } from "../terminal.ts";

export function addTocCommand(program: Command): void {
  const all = flag("--all", "also subheadings that the document's own contents leave out");
  addFlags(program.command("toc"), outputFlags(), [all], readingFlags())
    .description("the contents, each entry with the page where it really starts")
    .argument("<file>", FILE_HELP)
    .action((file: string, { all, ...flags }: Flags & TocOptions) =>
      runOnDocument(file, flags, async (document) => {
        const entries = await document.toc({ all });
        if (entries.length === 0) tell(`${document.source.name}: warning: no contents or headings were found`);
        return flags.json ? `${JSON.stringify(entries)}\n` : tableOf(entries);
      }),
    );
}

function tableOf(entries: readonly TocEntry[]): string {
  if (entries.length === 0) return "";
  const rows = entries.map(({ page, label, level, title }) => [
    `${page}`,
    label ?? "-",
    "  ".repeat(level - 1) + title,
  ]);
  return tabulate([["page", "label", "title"], ...rows]);
}
