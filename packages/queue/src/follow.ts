import { randomUUID } from "node:crypto";
import { type JobsOptions, Queue, QueueEvents } from "bullmq";
import { type Job, messageOf, type Outcome, PagewiseError, type Runner } from "pagewise";
import { connect, QUEUE_NAME, type QueueOptions } from "./connection.ts";

export interface FollowOptions extends QueueOptions {
  /** How many of the batch's jobs are in Redis at a time; keep it above the workers' total. */
  window?: number;
}

const DEFAULT_WINDOW = 1000;
const SWEEP_MILLISECONDS = 10_000;
const WITHDRAW_MILLISECONDS = 2000;

const JOB_OPTIONS: JobsOptions = {
  attempts: 3,
  backoff: { type: "exponential", delay: 500 },
  // Outcomes come as events, so Redis keeps nothing of a finished job.
  removeOnComplete: true,
  removeOnFail: true,
};

interface Pending {
  job: Job;
  resolve(outcome: Outcome): void;
}

/** A `runner` for `batch()` that puts its jobs on the queue at `url` and follows them. */
export async function connectQueue(url: string, options: FollowOptions = {}): Promise<Runner> {
  const { window = DEFAULT_WINDOW } = options;
  if (!(window >= 1)) throw new PagewiseError("usage", "the window must be at least 1");
  const connection = await connect(url, options);
  const queue = new Queue(QUEUE_NAME, { connection, defaultJobOptions: JOB_OPTIONS });
  // From the start of the stream, as "from now on" could begin after the first outcome.
  const events = new QueueEvents(QUEUE_NAME, { connection, lastEventId: "0" });
  const pending = new Map<string, Pending>();
  const ignore = (): void => {};
  const settle = (jobId: string, outcome: Outcome): void => {
    pending.get(jobId)?.resolve(outcome);
    pending.delete(jobId);
  };
  // The connection reports its own loss, and the sweep makes up for what was missed.
  queue.on("error", ignore);
  events.on("error", ignore);
  events.on("completed", ({ jobId, returnvalue }) => settle(jobId, checked(returnvalue)));
  events.on("failed", ({ jobId, failedReason }) => settle(jobId, crashed(`the queue gave it up: ${failedReason}`)));

  let isUnattended = false;
  /** Adds again the jobs that Redis has lost, or whose outcome was missed; BullMQ ignores those that it still has. */
  async function sweep(): Promise<void> {
    if (connection.status !== "ready" || pending.size === 0) return;
    await queue.addBulk([...pending].map(([jobId, { job }]) => ({ name: "file", data: job, opts: { jobId } })));
    const wasUnattended = isUnattended;
    isUnattended = (await queue.getActiveCount()) === 0 && (await queue.getWorkersCount()) === 0;
    if (isUnattended && !wasUnattended) options.onNotice?.("waiting for a worker; start one with `pagewise worker`");
  }
  const sweeper = setInterval(() => sweep().catch(ignore), SWEEP_MILLISECONDS);

  return {
    concurrency: window,
    run: (job) =>
      new Promise((resolve, reject) => {
        const jobId = randomUUID();
        pending.set(jobId, { job, resolve });
        queue.add("file", job, { jobId }).catch((error) => {
          if (pending.has(jobId)) reject(new PagewiseError("io", `Redis did not take a job: ${messageOf(error)}`));
        });
      }),
    async close() {
      clearInterval(sweeper);
      const withdrawals = [...pending.keys()].map((jobId) => queue.remove(jobId));
      pending.clear();
      await within(WITHDRAW_MILLISECONDS, Promise.allSettled([...withdrawals, events.close(), queue.close()]));
      connection.disconnect();
    },
  };
}

/** Waits for `work`, but not for a Redis that is away. */
function within(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds).unref())]);
}

/** The batch will move the draft, so an answer must name nothing but a file in its folder of drafts. */
function checked(answer: unknown): Outcome {
  const { draft, error, section, warnings, milliseconds } = Object(answer) as Outcome;
  const hasDraft = typeof draft === "string" && /^[\da-f-]{36}$/.test(draft) && error === undefined;
  const hasError = draft === undefined && typeof error?.code === "string" && typeof error.message === "string";
  const hasWarnings = Array.isArray(warnings) && warnings.every((warning) => typeof warning?.message === "string");
  if ((hasDraft || hasError) && hasWarnings) return { draft, error, section, warnings, milliseconds };
  return crashed("its worker gave an answer that makes no sense");
}

function crashed(message: string): Outcome {
  return { error: { code: "crashed", message }, warnings: [], milliseconds: 0 };
}
