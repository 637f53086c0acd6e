import { dirname } from "node:path";
import type { QueueWorkerOptions } from "@pagewise/queue";
import type { Command } from "commander";
import { PagewiseError } from "pagewise";
import { positiveNumber, workersFlag } from "../batch/flags.ts";
import { loadQueue } from "../batch/queue.ts";
import { addFlags, type Flags, flag, optionsOf, pluginFlags, repeated } from "../flags.ts";
import { tell } from "../terminal.ts";

interface WorkerFlags extends Flags {
  queue: string;
  root?: string[];
}

export function addWorkerCommand(program: Command): void {
  const own = [
    flag("--queue <url>", "the Redis to take jobs from").makeOptionMandatory(),
    flag("--root <folder>", "read and write only under it (repeatable; default: the working directory)", repeated),
    workersFlag(),
    flag("--time-limit <seconds>", "the most for one file, whatever its batch allows", positiveNumber),
    flag("--memory-limit <megabytes>", "the most for one file, whatever its batch allows", positiveNumber),
    flag("--stall-time <seconds>", "of silence, after which its jobs go to others (default: 30)", positiveNumber),
    flag("--password <password>", "of encrypted PDFs"),
  ];
  // Each job says which built-in plugins it wants.
  const plugins = pluginFlags().filter((option) => option.name() !== "without");
  addFlags(program.command("worker"), own, plugins)
    .description("work on the files of `pagewise batch --queue`")
    .action(work);
}

async function work({ queue, root: roots = [defaultRoot()], ...flags }: WorkerFlags): Promise<void> {
  const { configure = {}, ...given } = optionsOf(flags);
  for (const name of Object.keys(configure)) {
    throw new PagewiseError("usage", `${name} is no --plugin of this worker; built-in plugins are set by the batch`);
  }
  const options = { ...given, roots, onNotice: tell } as QueueWorkerOptions;
  const worker = await (await loadQueue()).startWorker(queue, options);
  const stopped = new Promise<void>((resolve) => {
    // With these gone, a second signal ends the process at once.
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
  tell(`ready for jobs under ${roots.join(", ")}, ${worker.concurrency} at a time`);
  await stopped;
  tell("finishing the files under way");
  await worker.close();
}

function defaultRoot(): string {
  const folder = process.cwd();
  // Services and containers start at the top unless they are told otherwise.
  if (dirname(folder) === folder) throw new PagewiseError("usage", "name the shared folder with --root");
  return folder;
}
