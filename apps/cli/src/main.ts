import { Command, CommanderError } from "commander";
import { isPagewiseError, messageOf } from "pagewise";
import manifest from "../package.json" with { type: "json" };
import { addBatchCommand } from "./commands/batch.ts";
import { addExtraction } from "./commands/extract.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addPagesCommand } from "./commands/pages.ts";
import { addPluginsCommand } from "./commands/plugins.ts";
import { addSectionCommand } from "./commands/section.ts";
import { addTocCommand } from "./commands/toc.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { dropOverriddenDefaults } from "./flags.ts";
import { ExitCode, tell, tolerant } from "./terminal.ts";

const PDFTEXT_SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["--out_path", "--out-path"],
  ["--keep_hyphens", "--keep-hyphens"],
  ["--keep_chars", "--keep-chars"],
  ["--page_range", "--pages"],
]);

const HELP_FOOTER = `
Examples:
  pagewise report.pdf --format markdown -o report.md
  pagewise filing.htm --printed 20-22
  pagewise section "Item 1A" filing.htm
  pagewise batch filings/ --section "Risk Factors" --out-dir out/

Any option's default can be set in the environment: PAGEWISE_SORT=1, PAGEWISE_PASSWORD=...
Exit codes: 0 done, 1 failed or not found, 2 wrong usage, 3 written but part of the input was damaged.`;

function createProgram(): Command {
  const program = new Command("pagewise")
    .description("Structured text, printed page numbers and sections from PDFs, HTML, EDGAR filings and plain text.")
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => tolerant(process.stdout).write(text),
      writeErr: (text) => tolerant(process.stderr).write(text),
      outputError: (text) =>
        tell(
          text
            .replace(/^error: /, "")
            .trim()
            .replace("\n", " "),
        ),
    })
    .addHelpText("after", HELP_FOOTER)
    .hook("preAction", (_, command) => dropOverriddenDefaults(command))
    .hook("preSubcommand", (root, command) => {
      const early = root.options.find((option) => root.getOptionValueSource(option.attributeName()) === "cli");
      if (early) root.error(`put ${early.long} after "${command.name()}"`);
    });
  addPagesCommand(program);
  addTocCommand(program);
  addSectionCommand(program);
  addInspectCommand(program);
  addBatchCommand(program);
  addWorkerCommand(program);
  addPluginsCommand(program);
  // Last, or the commands would inherit its leave to take more arguments.
  addExtraction(program);
  return program;
}

/** Runs a command line and sets the process's exit code. */
export async function main(args: readonly string[]): Promise<void> {
  const spelled = args.map((arg) => arg.replace(/^--\w+(?==|$)/, (flag) => PDFTEXT_SPELLINGS.get(flag) ?? flag));
  process.once("beforeExit", reportStall);
  try {
    await createProgram().parseAsync(spelled, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? ExitCode.done : ExitCode.usage;
      return;
    }
    tell(messageOf(error));
    process.exitCode = isPagewiseError(error) && error.code === "usage" ? ExitCode.usage : ExitCode.failed;
  } finally {
    process.off("beforeExit", reportStall);
  }
}

/** With nothing left to wait for, Node would end with 0, as if the job were done. */
function reportStall(): void {
  tell("the job cannot go on: a plugin's promise never settled");
  process.exitCode = ExitCode.failed;
}
