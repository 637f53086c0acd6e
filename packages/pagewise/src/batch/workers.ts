import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { PluginModule } from "../options.ts";
import { failure, type Job, type Outcome, type Runner } from "./job.ts";

export interface WorkerOptions {
  /** How many files to work on at a time; one per core by default. */
  workers?: number | "auto";
  plugins?: readonly PluginModule[];
  password?: string;
}

/** A job with what never leaves this machine. */
export interface Assignment extends Omit<WorkerOptions, "workers"> {
  job: Job;
}

/** The first line of the report and stack trace that V8 prints as it aborts. */
const FATAL_REPORT = /^(<--- Last few GCs|FATAL ERROR|# Fatal)/;

export function outOfMemory(limit: number, milliseconds: number): Outcome {
  return failure("memory-limit", `it took more than ${limit} MB; raise that with --memory-limit`, milliseconds);
}

/**
 * Workers on this machine, started as jobs come. Each is a process: a thread's memory outside the heap
 * cannot be measured, and one large allocation in a thread can abort the whole process.
 */
export function createWorkers({ workers = "auto", plugins, password }: WorkerOptions): Runner {
  const all = new Set<WorkerProcess>();
  const idle: WorkerProcess[] = [];
  let isClosed = false;

  const retire = (worker: WorkerProcess): Promise<void> => worker.kill().then(() => void all.delete(worker));
  const takeIdle = (job: Job): WorkerProcess | undefined => {
    for (let worker = idle.pop(); worker; worker = idle.pop()) {
      if (worker.suits(job)) return worker;
      void retire(worker);
    }
    return undefined;
  };
  async function run(job: Job, used?: WorkerProcess): Promise<Outcome> {
    if (isClosed) return new Promise(() => {});
    const worker = used ?? new WorkerProcess(job.memoryLimit);
    all.add(worker);
    const outcome = await worker.run({ job, plugins, password });
    const code = outcome.error?.code;
    const mayBeInherited = code === "memory-limit" || code === "crashed";
    if (mayBeInherited || code === "time-limit") await retire(worker);
    else idle.push(worker);
    // Earlier files may have left garbage or a stray timer, so a file is only blamed in a fresh process.
    return isClosed || (used && mayBeInherited) ? run(job) : outcome;
  }
  return {
    concurrency: workers === "auto" ? availableParallelism() : workers,
    run: (job) => run(job, takeIdle(job)),
    async close() {
      isClosed = true;
      await Promise.all([...all].map(retire));
    },
  };
}

class WorkerProcess {
  readonly #child: ChildProcess;
  readonly #memoryLimit: number;
  readonly #ended: Promise<void>;
  #hasAborted = false;
  #answer: (outcome: Outcome) => void = () => {};
  #started = 0;

  constructor(memoryLimit: number) {
    this.#memoryLimit = memoryLimit;
    this.#child = fork(fileURLToPath(new URL("./batch-process.js", import.meta.url)), [String(memoryLimit)], {
      // Every core has a worker, so helper threads would only add the cost of working together.
      execArgv: ["--single-threaded-gc"],
      // Plugins' options may hold more than JSON does.
      serialization: "advanced",
      stdio: ["ignore", "inherit", "pipe", "ipc"],
      // Ctrl-C is for the batch to handle. The process ends itself when its parent is gone.
      detached: process.platform !== "win32",
    });
    this.#child.on("message", (outcome: Outcome) => this.#answer(outcome));
    this.#ended = new Promise<string>((resolve) => {
      this.#child.on("error", (error) => resolve(error.message));
      this.#child.on("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((cause) => this.#died(cause));
    if (this.#child.stderr) this.#relay(this.#child.stderr);
  }

  suits(job: Job): boolean {
    return this.#child.connected && job.memoryLimit === this.#memoryLimit;
  }

  run(assignment: Assignment): Promise<Outcome> {
    this.#started = performance.now();
    return new Promise((resolve) => {
      this.#answer = resolve;
      // If the process is gone, its end gives the answer.
      if (this.#child.connected) this.#child.send(assignment, () => {});
    });
  }

  kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    return this.#ended;
  }

  async #died(cause: string): Promise<void> {
    // Its last words may still be in the pipe.
    await new Promise(setImmediate);
    this.#child.stderr?.destroy();
    const milliseconds = Math.round(performance.now() - this.#started);
    if (this.#hasAborted) this.#answer(outOfMemory(this.#memoryLimit, milliseconds));
    else this.#answer(failure("crashed", `its worker died: ${cause}`, milliseconds));
  }

  #relay(stderr: Readable): void {
    createInterface({ input: stderr }).on("line", (line) => {
      this.#hasAborted ||= FATAL_REPORT.test(line);
      if (!this.#hasAborted && !/^#?$/.test(line)) process.stderr.write(`${line}\n`);
    });
  }
}
