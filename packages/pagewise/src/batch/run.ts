import { opendirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { PagewiseError } from "@pagewise/core";
import { checkOptions, isString } from "../options.ts";
import { ioError } from "../platform/io-error.ts";
import { nextTurn } from "../platform/node.ts";
import type { BatchOptions, BatchSummary } from "./index.ts";
import { type BatchInputs, findInputs } from "./inputs.ts";
import { failure, type Job, type Outcome, type Runner } from "./job.ts";
import { lockOutDir } from "./lock.ts";
import { OutDir } from "./out-dir.ts";
import { Results, type Status } from "./results.ts";
import { settleRoot } from "./root.ts";
import { settingsOf } from "./settings.ts";
import { createWorkers } from "./workers.ts";

/** Planning lets signals and the lock's heartbeat through this often. */
const TURN_MILLISECONDS = 100;

const COUNTERS = { ok: "ok", damaged: "damaged", "not-found": "notFound", failed: "failed" } as const;

interface Plan {
  /** The inputs that need work. */
  files: string[];
  summary: BatchSummary;
}

export async function runBatch(inputs: BatchInputs, options: BatchOptions): Promise<BatchSummary> {
  const runner = options?.runner ?? createWorkers({ ...options });
  try {
    return await runOn(runner, inputs, options);
  } catch (error) {
    const { syscall, path } = Object(error) as NodeJS.ErrnoException;
    throw syscall ? ioError("keep the batch's files there", error, path ?? options.outDir) : error;
  } finally {
    await runner.close();
  }
}

async function runOn(runner: Runner, inputs: BatchInputs, options: BatchOptions): Promise<BatchSummary> {
  checkOptions(options);
  const { signal } = options;
  if (!options.outDir || !isString(options.outDir)) throw new PagewiseError("usage", "a batch needs an out-dir");
  const path = resolve(options.outDir);
  const settings = await settingsOf(options);
  const { files, base } = await findInputs(inputs, path, signal);
  const lock = await lockOutDir(path, signal);
  try {
    const results = new Results(path, lock);
    await results.load(signal);
    const outDir = new OutDir({ path, root: await settleRoot(path, base), lock, results, settings });
    await each(results.entries, signal, ([input, { output }]) => outDir.remember(input, output));
    const plan = await planWork(files, outDir, options);
    try {
      await work(plan, outDir, runner, { ...settings.job, drafts: lock.folder }, options);
    } finally {
      await results.close();
    }
    return plan.summary;
  } finally {
    lock.release();
  }
}

async function planWork(found: string[], outDir: OutDir, options: BatchOptions): Promise<Plan> {
  const summary: BatchSummary = { total: 0, finished: 0, unchanged: 0, ok: 0, damaged: 0, notFound: 0, failed: 0 };
  const files: string[] = [];
  await each(found, options.signal, (file) => {
    if (outDir.owns(file)) return;
    summary.total++;
    const status = outDir.admit(file);
    if (status === undefined || (status === "failed" && options.retryFailed)) files.push(file);
    else count(summary, status);
  });
  if (summary.total === 0) throw new PagewiseError("usage", "the inputs are all outputs of this batch");
  summary.unchanged = summary.finished;
  return { files, summary };
}

/** Keeps as many jobs under way as the runner takes, so that memory does not grow with the batch. */
async function work(
  { files, summary }: Plan,
  outDir: OutDir,
  runner: Runner,
  shared: Omit<Job, "input">,
  { onProgress, onResult, signal }: BatchOptions,
): Promise<void> {
  let next = 0;
  let hasStopped = false;
  async function lane(): Promise<void> {
    while (next < files.length && !hasStopped) {
      const input = files[next++];
      const task = outDir.begin(input);
      const outcome = await (task.stats?.isFile() ? runner.run({ ...shared, input }) : whyUnreadable(input));
      if (hasStopped) return;
      const result = outDir.commit(task, outcome);
      count(summary, result.status);
      onResult?.(result);
      onProgress?.({ ...summary });
    }
  }
  onProgress?.({ ...summary });
  signal?.throwIfAborted();
  let abort = (): void => {};
  try {
    await new Promise((resolve, reject) => {
      abort = () => {
        hasStopped = true;
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      Promise.all(Array.from({ length: Math.min(runner.concurrency, files.length) }, lane)).then(resolve, reject);
    });
  } finally {
    hasStopped = true;
    signal?.removeEventListener("abort", abort);
  }
}

async function whyUnreadable(input: string): Promise<Outcome> {
  await nextTurn();
  try {
    if (statSync(input).isDirectory()) opendirSync(input).closeSync();
    return failure("io", "it is not a regular file");
  } catch (cause) {
    return failure("io", ioError("read it", cause).reason);
  }
}

function count(summary: BatchSummary, status: Status): void {
  summary.finished++;
  summary[COUNTERS[status]]++;
}

async function each<Item>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  visit: (item: Item) => void,
): Promise<void> {
  let lastTurn = Date.now();
  for (const item of items) {
    visit(item);
    if (Date.now() - lastTurn < TURN_MILLISECONDS) continue;
    await nextTurn();
    signal?.throwIfAborted();
    lastTurn = Date.now();
  }
}
