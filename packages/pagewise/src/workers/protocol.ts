import type { Diagnostic, ErrorCode, Feature } from "@pagewise/core";
import type { Options } from "../options.ts";
import type { Step } from "../pipeline/page-runner.ts";

/** What a worker needs to open the same document for the same job. */
export interface PoolSetup {
  bytes: Uint8Array;
  options: Options;
  features: Feature[];
}

export interface Task {
  step: Step;
  positions: readonly number[];
}

/** What came of a task, up to its failure if it had one. */
export interface Reply {
  made: unknown[];
  diagnostics: Diagnostic[];
  failure?: { code: ErrorCode; reason: string };
}

export interface Pool {
  readonly threads: number;
  run(task: Task): Promise<Reply>;
  close(): Promise<void>;
}
