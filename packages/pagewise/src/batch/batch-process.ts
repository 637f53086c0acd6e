// The process around one worker thread. Its own thread stays free to watch the clock and the memory,
// whatever the worker is doing, and what a process holds is what one file costs.
import { Piscina } from "piscina";
import { failure, fileErrorOf, type Outcome } from "./job.ts";
import { type Assignment, outOfMemory } from "./workers.ts";

const WATCH_MILLISECONDS = 50;
const MEGABYTE = 2 ** 20;
/** The worker's own code needs this much, however low the limit on files. */
const BASE_HEAP_MEGABYTES = 64;

const memoryLimit = Number(process.argv[2]);
const pool = new Piscina({
  filename: new URL("./batch-worker.js", import.meta.url).href,
  minThreads: 1,
  maxThreads: 1,
  recordTiming: false,
  // A worker that sleeps between jobs would hold back what plugins print.
  atomics: "disabled",
  resourceLimits: { maxOldGenerationSizeMb: BASE_HEAP_MEGABYTES + memoryLimit },
});
const idleBytes = pool.run(undefined, { name: "ready" }).then(() => process.memoryUsage.rss());

async function watch(assignment: Assignment): Promise<Outcome> {
  const mostBytes = (await idleBytes) + memoryLimit * MEGABYTE;
  const { timeLimit } = assignment.job;
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Outcome>((resolve) => {
    timer = setInterval(() => {
      if (process.memoryUsage.rss() > mostBytes) resolve(outOfMemory(memoryLimit, elapsed()));
      if (elapsed() < timeLimit * 1000) return;
      resolve(failure("time-limit", `it took more than ${timeLimit} s; raise that with --time-limit`, elapsed()));
    }, WATCH_MILLISECONDS);
    pool.run(assignment).then(resolve, (error) => {
      if (error?.code === "ERR_WORKER_OUT_OF_MEMORY") resolve(outOfMemory(memoryLimit, elapsed()));
      else resolve({ error: fileErrorOf(error), warnings: [], milliseconds: elapsed() });
    });
  }).finally(() => clearInterval(timer));
}

/** Unlike `exit`, this does not wait for a thread that is stuck in a system call. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

// A thread that dies between jobs is replaced, and no file is to blame.
pool.on("error", () => {});
process.on("disconnect", die);
if (!process.connected) die();
process.on("message", async (assignment: Assignment) => process.send?.(await watch(assignment)));
