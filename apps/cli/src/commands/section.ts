import type { Command } from "commander";
import { FILE_HELP, runOnDocument } from "../document-job.ts";
import { addFlags, type Flags, formatFlags, outputFlags, readingFlags } from "../flags.ts";

export function addSectionCommand(program: Command): void {
  const output = outputFlags("write JSON with the title, offsets, printed pages and text");
  addFlags(program.command("section"), output, formatFlags(), readingFlags())
    .description("one section, by its Item or its title")
    .argument(
      "<query>",
      'such as "Item 1A", "Part II Item 1", "Risk Factors", or "Overview #2" for the second of several',
    )
    .argument("<file>", FILE_HELP)
    .action((query: string, file: string, flags: Flags) =>
      runOnDocument(file, flags, async (document) => {
        const wantsJson = flags.format === "json";
        const section = await document.section(query, { format: wantsJson ? "text" : flags.format });
        return flags.json || wantsJson ? `${JSON.stringify(section)}\n` : section.text;
      }),
    );
}
