import { type ErrorCode, isPagewiseError, messageOf } from "@pagewise/core";
import type { Options } from "../options.ts";
import type { FileWarning } from "../warnings.ts";

/** The options that decide what an output holds. They are stored and sent, so none is a secret or names code. */
export type JobOptions = Omit<
  Options,
  "password" | "plugins" | "workers" | "allowPartial" | "name" | "onWarning" | "signal"
> & {
  /** Write this section of each input, as `doc.section()` finds it. */
  section?: string;
};

export interface FileLimits {
  /** Seconds for one file. */
  timeLimit: number;
  /** Megabytes that one file may add to its worker, in the heap and outside it. */
  memoryLimit: number;
}

/** One input's work, as plain data. */
export interface Job extends FileLimits {
  input: string;
  /** The folder for the output. Workers only add files there; the batch moves them into place. */
  drafts: string;
  options: JobOptions;
  /** The `pluginsDigest` of the batch's plugins. */
  plugins: string;
}

export interface FileError {
  /** `crashed`: the worker died or threw something unforeseen. `refused`: a queue's worker would not take the job. */
  code: ErrorCode | "time-limit" | "memory-limit" | "crashed" | "refused";
  message: string;
  candidates?: readonly string[];
}

/** What came of a job: a draft or an error. */
export interface Outcome {
  /** The output's name within the job's `drafts`. */
  draft?: string;
  error?: FileError;
  section?: { title: string; pages: string[]; confidence: number };
  warnings: FileWarning[];
  milliseconds: number;
}

/** Where a batch's jobs run: on this machine's workers, or through a queue. */
export interface Runner {
  /** How many jobs it takes at a time. */
  readonly concurrency: number;
  run(job: Job): Promise<Outcome>;
  /** Drops the jobs that are under way; their promises never settle. */
  close(): Promise<void>;
}

export function failure(code: FileError["code"], message: string, milliseconds = 0): Outcome {
  return { error: { code, message }, warnings: [], milliseconds };
}

export function fileErrorOf(error: unknown): FileError {
  if (!isPagewiseError(error)) return { code: "crashed", message: `its worker failed: ${messageOf(error)}` };
  return { code: error.code, message: error.reason, candidates: error.candidates };
}
