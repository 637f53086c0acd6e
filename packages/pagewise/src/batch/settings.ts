import { createContext, isPagewiseError, PagewiseError } from "@pagewise/core";
import { selectPrinted } from "@pagewise/pagination";
import { canCrossThreads } from "../options.ts";
import { selectPositions } from "../page-range.ts";
import { findFormatter } from "../pipeline/formatter.ts";
import { loadRegistry } from "../preset.ts";
import { pluginsDigest } from "./digests.ts";
import type { FileLimits, Job, JobOptions } from "./job.ts";
import { checkFileLimits, pickJobOptions } from "./job-checks.ts";
import type { WorkerOptions } from "./workers.ts";

const DEFAULT_FILE_LIMITS: FileLimits = { timeLimit: 300, memoryLimit: 2048 };

/** What all the jobs of a batch share. */
export interface Settings {
  job: Omit<Job, "input" | "drafts">;
  extension: string;
}

/** Refuses at once what would otherwise fail every file. */
export async function settingsOf(given: JobOptions & WorkerOptions & Partial<FileLimits>): Promise<Settings> {
  const { timeLimit = DEFAULT_FILE_LIMITS.timeLimit, memoryLimit = DEFAULT_FILE_LIMITS.memoryLimit } = given;
  const options = pickJobOptions({ ...given, format: given.format ?? "text" });
  if (!canCrossThreads(given)) {
    throw new PagewiseError("usage", "plugin objects cannot reach a batch's workers; pass each as { module, options }");
  }
  checkFileLimits({ timeLimit, memoryLimit });
  checkSelection(options);
  createContext({ options });
  const { extension } = findFormatter(await loadRegistry(given), options.format).hook;
  if (!/^(\.[\w-]+)+$/.test(extension)) {
    throw new PagewiseError("plugin", `the format ${options.format} needs an extension such as ".txt" for its files`);
  }
  return { job: { options, plugins: pluginsDigest(given.plugins), timeLimit, memoryLimit }, extension };
}

function checkSelection({ section, pages, printed, run, format, raw, cleanXml }: JobOptions): void {
  if ([section, pages, printed].filter((choice) => choice !== undefined).length > 1) {
    throw new PagewiseError("usage", "choose one of a section, pages by position and pages by printed number");
  }
  if (section && (raw || cleanXml)) throw new PagewiseError("usage", "a section cannot be given as raw source lines");
  if (format !== "text" && (raw || cleanXml))
    throw new PagewiseError("usage", `raw source lines have no ${format} form`);
  if (run !== undefined && printed === undefined)
    throw new PagewiseError("usage", "a run needs printed numbers to pick");
  if (section?.trim() === "") throw new PagewiseError("usage", "the section's name is empty");
  try {
    if (pages !== undefined) selectPositions(pages, 0);
    if (printed !== undefined) selectPrinted({ templates: [], pages: [], warnings: [] }, printed);
  } catch (error) {
    // Whether the pages are there is each file's own affair.
    if (!isPagewiseError(error) || error.code !== "not-found") throw error;
  }
}
