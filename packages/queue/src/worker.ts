import { type Job, Worker } from "bullmq";
import { type JobHost, type JobHostOptions, type Outcome, PagewiseError, startJobHost } from "pagewise";
import { connect, QUEUE_NAME, type QueueOptions } from "./connection.ts";
import { confineTo } from "./roots.ts";

export interface QueueWorkerOptions extends QueueOptions, Omit<JobHostOptions, "permit"> {
  /** The folders under which jobs may read and write. */
  roots: readonly string[];
  /** Seconds of silence after which this worker's jobs go to others; 30 by default. */
  stallTime?: number;
}

export interface QueueWorker {
  /** How many files it works on at a time. */
  readonly concurrency: number;
  /** Takes no more jobs, and finishes those that it has. */
  close(): Promise<void>;
}

/** A job is given up after this many workers have died with it. */
const MOST_STALLS = 3;

/** Takes jobs from the queue at `url` until it is closed. */
export async function startWorker(url: string, options: QueueWorkerOptions): Promise<QueueWorker> {
  const { roots, stallTime = 30 } = options;
  if (!(stallTime >= 1 && stallTime <= 86_400)) {
    throw new PagewiseError("usage", "the stall time must be from 1 second to a day");
  }
  const host = await startJobHost({ ...options, permit: confineTo(roots) });
  const connection = await connect(url, options);
  const worker = new Worker(QUEUE_NAME, (job) => attempt(job, host), {
    connection,
    concurrency: host.concurrency,
    lockDuration: Math.round(stallTime * 1000),
    stalledInterval: Math.round(stallTime * 1000),
    maxStalledCount: MOST_STALLS - 1,
  });
  // The connection reports its own loss, and BullMQ hands on the jobs that it touches.
  worker.on("error", () => {});
  return {
    concurrency: host.concurrency,
    async close() {
      await worker.close(connection.status !== "ready");
      await host.close();
      connection.disconnect();
    },
  };
}

async function attempt({ data, attemptsMade, opts }: Job, host: JobHost): Promise<Outcome> {
  const outcome = await host.run(data);
  const { error } = outcome;
  const mayPass = error?.code === "io" || error?.code === "crashed" || error?.code === "refused";
  // Throwing has BullMQ try again, perhaps on another machine. The last attempt answers with the whole outcome.
  if (mayPass && attemptsMade + 1 < (opts.attempts ?? 1)) throw new Error(error.message);
  return outcome;
}
