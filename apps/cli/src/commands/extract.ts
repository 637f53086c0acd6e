import { type Command, Option } from "commander";
import { FILE_HELP, runOnDocument } from "../document-job.ts";
import {
  addFlags,
  chosenFormat,
  type Flags,
  formatFlags,
  outputFlags,
  readingFlags,
  selectionFlags,
} from "../flags.ts";

/** `pagewise FILE`. */
export function addExtraction(program: Command): void {
  addFlags(program, outputFlags("the same as --format json"), formatFlags(), selectionFlags(), readingFlags())
    // Form values are always in the output, so pdftext's switch for them has nothing to do.
    .addOption(new Option("--flatten_pdf").hideHelp())
    .usage("[options] <file>\n       pagewise <command> [options]")
    .argument("[file]", FILE_HELP)
    .allowExcessArguments()
    .action(async (file: string | undefined, flags: Flags) => {
      if (file === undefined) return program.help({ error: true });
      if (program.args.length > 1) {
        program.error(`"${file}" is not a command, and only \`pagewise batch\` takes several files; see --help`);
      }
      const format = chosenFormat(program);
      return runOnDocument(file, flags, (document) => document.stream({ format }));
    });
}
