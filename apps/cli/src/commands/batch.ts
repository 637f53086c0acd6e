import type { Command } from "commander";
import type { BatchOptions } from "pagewise";
import { positiveNumber, workersFlag } from "../batch/flags.ts";
import {
  addFlags,
  chosenFormat,
  type Flags,
  flag,
  formatFlags,
  optionsOf,
  readingFlags,
  selectionFlags,
} from "../flags.ts";

interface BatchFlags extends Flags {
  outDir: string;
  queue?: string;
}

export function addBatchCommand(program: Command): void {
  const own = [
    flag("--out-dir <folder>", "where the outputs and results.ndjson go").makeOptionMandatory(),
    flag("--section <query>", 'only this section of each file, such as "Item 1A"'),
    flag("--queue <url>", "hand the files to `pagewise worker`s through this Redis"),
    workersFlag(),
    flag("--time-limit <seconds>", "for one file (default: 300)", positiveNumber),
    flag("--memory-limit <megabytes>", "for one file (default: 2048)", positiveNumber),
    flag("--retry-failed", "also redo files that failed before and have not changed"),
    flag("--json", "the same as --format json"),
  ];
  const reading = readingFlags().filter((option) => option.name() !== "workers");
  addFlags(program.command("batch"), own, formatFlags(), selectionFlags(), reading)
    .description("convert many files into a folder, or resume doing so")
    .argument("[inputs...]", 'files, folders and globs; "-" or none reads a list from stdin')
    .action(async (inputs: string[], { queue, ...flags }: BatchFlags, command: Command) => {
      const options = { ...optionsOf(flags), format: chosenFormat(command) } as BatchOptions;
      await (await import("../batch/run.ts")).runBatch(inputs, options, queue);
    });
}
