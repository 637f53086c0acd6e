import { messageOf } from "@pagewise/core";
import { checkOptions } from "../options.ts";
import { loadRegistry } from "../preset.ts";
import { pluginsDigest } from "./digests.ts";
import { type FileLimits, failure, type Job, type Outcome } from "./job.ts";
import { checkFileLimits, parseJob } from "./job-checks.ts";
import { createWorkers, type WorkerOptions } from "./workers.ts";

const OTHER_PLUGINS =
  "its plugins or version of Pagewise differ from the batch's; restart it with the same --plugin and --set";

/** The limits are ceilings: a job's own count where they are lower. */
export interface JobHostOptions extends WorkerOptions, Partial<FileLimits> {
  /** Gives the path to use for a job's input or folder, or throws to refuse the job. */
  permit(path: string): string;
}

/** This machine's workers, for jobs that come from elsewhere and are not to be trusted. */
export interface JobHost {
  readonly concurrency: number;
  run(data: unknown): Promise<Outcome>;
  close(): Promise<void>;
}

export async function createJobHost(options: JobHostOptions): Promise<JobHost> {
  const { permit, plugins, timeLimit = Infinity, memoryLimit = Infinity } = options;
  checkOptions({ workers: options.workers });
  checkFileLimits(options);
  await loadRegistry({ plugins });
  const ownPlugins = pluginsDigest(plugins);
  const workers = createWorkers(options);

  function accept(data: unknown): Job {
    const job = parseJob(data);
    // Workers load the plugins anew as they restart, so the files must still be the ones that were vouched for.
    if (job.plugins !== ownPlugins || pluginsDigest(plugins) !== ownPlugins) throw new Error(OTHER_PLUGINS);
    return {
      ...job,
      input: permit(job.input),
      drafts: permit(job.drafts),
      timeLimit: Math.min(job.timeLimit, timeLimit),
      memoryLimit: Math.min(job.memoryLimit, memoryLimit),
    };
  }
  return {
    concurrency: workers.concurrency,
    close: workers.close,
    async run(data) {
      try {
        return workers.run(accept(data));
      } catch (error) {
        return failure("refused", `a worker refused the job: ${messageOf(error)}`);
      }
    },
  };
}
