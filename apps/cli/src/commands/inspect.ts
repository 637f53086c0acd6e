import type { Command } from "commander";
import { FILE_HELP, runOnDocument } from "../document-job.ts";
import { addFlags, type Flags, flag, readingFlags } from "../flags.ts";

const SHOWN_FEATURES = ["order", "tables", "furniture", "structure"];

export function addInspectCommand(program: Command): void {
  const outPath = flag("-o, --out-path <file>", "the HTML file to write").makeOptionMandatory();
  addFlags(program.command("inspect"), [outPath], readingFlags())
    .description("write a page that shows what was found in a file, and why")
    .argument("<file>", FILE_HELP)
    .action(async (file: string, flags: Flags) => {
      const { inspectorPage } = await import("../inspect/inspector-page.ts");
      await runOnDocument(file, { ...flags, features: SHOWN_FEATURES }, inspectorPage);
    });
}
