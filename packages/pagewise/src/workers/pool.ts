import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Pool, PoolSetup, Reply } from "./protocol.ts";

/** Past this, the thread that writes the output is the limit. */
const MOST_AUTOMATIC_THREADS = 4;
/** The error that says so loses its message on the way. */
const NOT_CLONED = "what a plugin made could not be cloned; it must be plain data";

/** Threads to work beside the calling one, or none if it is to work alone. */
export function createPool(setup: PoolSetup, workers: number | "auto"): Pool | undefined {
  // `auto` leaves a core to the threads on which V8 compiles and collects garbage.
  const threads = (workers === "auto" ? Math.min(availableParallelism() - 1, MOST_AUTOMATIC_THREADS) : workers) - 1;
  if (threads < 1) return undefined;
  const bytes = new Uint8Array(new SharedArrayBuffer(setup.bytes.length));
  bytes.set(setup.bytes);
  const piscina = new Piscina({
    filename: new URL("./page-worker.js", import.meta.url).href,
    workerData: { ...setup, bytes },
    minThreads: threads,
    maxThreads: threads,
    // A task waits at each worker, which then need not idle while this thread reads a page.
    concurrentTasksPerWorker: 2,
    recordTiming: false,
    // Flags such as --input-type or --eval are not allowed in a worker.
    execArgv: [],
  });
  // A worker that dies also fails its tasks, which is where it is reported.
  piscina.on("error", () => {});
  const failed = (cause: unknown): Reply => ({
    made: [],
    diagnostics: [],
    failure: {
      code: "plugin",
      reason: `a worker thread failed: ${(cause as Error | undefined)?.message || NOT_CLONED}`,
    },
  });
  return { threads, run: (task) => piscina.run(task).catch(failed), close: () => piscina.destroy() };
}
