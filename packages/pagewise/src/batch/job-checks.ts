import { PagewiseError } from "@pagewise/core";
import { checkOptions, isRecord, isString } from "../options.ts";
import type { FileLimits, Job, JobOptions } from "./job.ts";

const IS_JOB_OPTION: Record<keyof JobOptions, true> = {
  cleanXml: true,
  configure: true,
  document: true,
  features: true,
  format: true,
  keepChars: true,
  keepHidden: true,
  keepHyphens: true,
  keepRunningHeads: true,
  limits: true,
  pageMarkers: true,
  pages: true,
  printed: true,
  raw: true,
  run: true,
  section: true,
  sort: true,
  startPage: true,
  without: true,
};

/** The job options among `options`, always in one order and without those that change nothing. */
export function pickJobOptions(options: JobOptions): JobOptions {
  const picked: Record<string, unknown> = {};
  for (const name of Object.keys(IS_JOB_OPTION)) {
    const value = options[name as keyof JobOptions];
    const isEmpty = name !== "pages" && value && typeof value === "object" && Object.keys(value).length === 0;
    if (value !== undefined && value !== false && !isEmpty) picked[name] = value;
  }
  checkOptions(picked);
  if ("section" in picked && !isString(picked.section)) throw new PagewiseError("usage", "section must be a string");
  return picked;
}

export function checkFileLimits({ timeLimit, memoryLimit }: Partial<FileLimits>): void {
  for (const [name, value] of Object.entries({ time: timeLimit, memory: memoryLimit })) {
    if (value === undefined || (Number.isFinite(value) && value > 0)) continue;
    throw new PagewiseError("usage", `the ${name} limit must be a number above 0`);
  }
}

/** A job from data that came over a network. Whatever a job cannot hold, such as plugin modules, is left out. */
export function parseJob(data: unknown): Job {
  const { input, drafts, options, plugins, timeLimit, memoryLimit } = Object(data) as Job;
  if (![input, drafts, plugins].every(isString) || !isRecord(options) || !timeLimit || !memoryLimit) {
    throw new PagewiseError("usage", "it lacks an input, a folder, options or limits");
  }
  checkFileLimits({ timeLimit, memoryLimit });
  return { input, drafts, options: pickJobOptions(options), plugins, timeLimit, memoryLimit };
}
