// Only types and dynamic imports, so that a run on one file loads nothing of batches.
import type { BatchInputs } from "./inputs.ts";
import type { FileLimits, JobOptions, Runner } from "./job.ts";
import type { JobHost, JobHostOptions } from "./job-host.ts";
import type { BatchResult } from "./results.ts";
import type { WorkerOptions } from "./workers.ts";

export type { FileError, FileLimits, Job, Outcome, Runner } from "./job.ts";
export type { BatchInputs, BatchResult, JobHost, JobHostOptions };

export interface BatchOptions extends JobOptions, WorkerOptions, Partial<FileLimits> {
  outDir: string;
  /** Also redo the inputs that failed before and have not changed. */
  retryFailed?: boolean;
  /** Runs the jobs in place of this machine's workers. The batch closes it. */
  runner?: Runner;
  /** Called for each input that is worked on, with its line of results.ndjson. */
  onResult?: (result: BatchResult) => void;
  /** Called before the first job and after each. */
  onProgress?: (summary: BatchSummary) => void;
  /** Stops the batch at once; the same call resumes it. */
  signal?: AbortSignal;
}

/** Counts of inputs. Those by status include the unchanged ones. */
export interface BatchSummary {
  total: number;
  finished: number;
  /** Finished in an earlier run. */
  unchanged: number;
  ok: number;
  damaged: number;
  notFound: number;
  failed: number;
}

/** Converts files, folders and globs into `outDir`, or resumes doing so. A file that fails does not make it throw. */
export async function batch(inputs: BatchInputs, options: BatchOptions): Promise<BatchSummary> {
  return (await import("./run.ts")).runBatch(inputs, options);
}

/** The far end of a `Runner`: what a queue's worker hands its jobs to. */
export async function startJobHost(options: JobHostOptions): Promise<JobHost> {
  return (await import("./job-host.ts")).createJobHost(options);
}
