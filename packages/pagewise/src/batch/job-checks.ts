import { PagewiseError } from "@pagewise/core";
import type { FileLimits, Job, JobOptions } from "./job.ts";

type Check = (value: unknown) => boolean;

const isBoolean: Check = (value) => typeof value === "boolean";
const isString: Check = (value) => typeof value === "string";
const isObject: Check = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isStrings: Check = (value) => Array.isArray(value) && value.every(isString);

const OPTION_CHECKS: Record<keyof JobOptions, Check> = {
  cleanXml: isBoolean,
  configure: isObject,
  document: (value) => isString(value) || Number.isInteger(value),
  features: isStrings,
  format: isString,
  keepChars: isBoolean,
  keepHidden: isBoolean,
  keepHyphens: isBoolean,
  keepRunningHeads: isBoolean,
  limits: isObject,
  pageMarkers: isBoolean,
  pages: (value) => isString(value) || (Array.isArray(value) && value.every(Number.isInteger)),
  printed: isString,
  raw: isBoolean,
  run: Number.isInteger,
  section: isString,
  sort: isBoolean,
  startPage: Number.isInteger,
  without: isStrings,
};

/** The job options among `options`, always in one order and without those that change nothing. */
export function pickJobOptions(options: JobOptions): JobOptions {
  const picked: Record<string, unknown> = {};
  for (const [name, check] of Object.entries(OPTION_CHECKS)) {
    const value = options[name as keyof JobOptions];
    if (value === undefined) continue;
    if (!check(value)) throw new PagewiseError("usage", `the option ${name} has a value of the wrong type`);
    const isEmpty = name !== "pages" && typeof value === "object" && Object.keys(value).length === 0;
    if (value !== false && !isEmpty) picked[name] = value;
  }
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
  if (!isStrings([input, drafts, plugins]) || !isObject(options) || !timeLimit || !memoryLimit) {
    throw new PagewiseError("usage", "it lacks an input, a folder, options or limits");
  }
  checkFileLimits({ timeLimit, memoryLimit });
  return { input, drafts, options: pickJobOptions(options), plugins, timeLimit, memoryLimit };
}
