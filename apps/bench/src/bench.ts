import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { messageOf, writeAtomically } from "pagewise";
import { chartOf } from "./chart.ts";
import { printResult } from "./report.ts";
import { runSuite } from "./run-suite.ts";
import { SUITES } from "./suites.ts";
import type { Result, Settings } from "./types.ts";

interface Flags extends Omit<Settings, "folder" | "scratch"> {
  suite: string[];
  resultPath?: string;
}

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

async function bench(folder: string, flags: Flags): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "pagewise-bench-"));
  const python = flags.python.includes("/") ? resolve(flags.python) : flags.python;
  const results: Result[] = [];
  try {
    for (const name of flags.suite) {
      const result = await runSuite(name, SUITES[name], { ...flags, python, folder: resolve(folder), scratch });
      printResult(result);
      results.push(result);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  if (flags.resultPath === undefined) return;
  const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), node: process.version };
  mkdirSync(flags.resultPath, { recursive: true });
  await writeAtomically(join(flags.resultPath, "results.json"), [JSON.stringify({ machine, results }, null, 2)]);
  await writeAtomically(join(flags.resultPath, "chart.svg"), [chartOf(results)]);
}

const program: Command = new Command("bench")
  .description("Speed and accuracy of Pagewise beside its peers.")
  .argument("<folder>", "a folder of PDFs, or of filings for pagination, sections and batch")
  .addOption(new Option("--suite <names...>", "what to measure").choices(Object.keys(SUITES)).default(["structured"]))
  .option("--only <tools>", "these tools alone, such as pagewise,pymupdf", (text) => text.split(","))
  .option("--max <files>", "at most this many files", positive, Number.MAX_SAFE_INTEGER)
  .option("--passes <count>", "passes over the files; the fastest counts", positive, 4)
  .option("--labels <folder>", "where the right answers are, if not beside the files")
  .option("--count <files>", "the size of a batch, made by repeating the folder", positive, 10_000)
  .option("--section <query>", "the section that a batch extracts")
  .option("--python <path>", "a Python that has the Python peers", "python3")
  .option("--node-peers <folder>", "where the JavaScript peers are installed", ".")
  .option("--result-path <folder>", "write results.json and chart.svg there")
  .action((folder: string, flags: Flags) => bench(folder, flags).catch((error) => program.error(messageOf(error))));

await program.parseAsync();
