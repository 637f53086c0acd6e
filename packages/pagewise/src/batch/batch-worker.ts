import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type Document, open } from "../document.ts";
import type { Warning } from "../options.ts";
import { writeAtomically } from "../platform/atomic-file.ts";
import { type FileWarning, groupWarnings } from "../warnings.ts";
import { fileErrorOf, type JobOptions, type Outcome } from "./job.ts";
import type { Assignment } from "./workers.ts";

/** Keeps a line of the results short, however damaged its input. */
const MOST_WARNINGS = 50;

/** The job function, on one machine or many: reads an input and writes its draft. */
export default async function runJob({ job, plugins, password }: Assignment): Promise<Outcome> {
  const started = performance.now();
  const warnings: Warning[] = [];
  const onWarning = (warning: Warning): void => void warnings.push(warning);
  let made: Partial<Outcome>;
  try {
    const document = await open(job.input, { ...job.options, plugins, password, allowPartial: true, onWarning });
    const { chunks, section } = await outputOf(document, job.options);
    const draft = randomUUID();
    await writeAtomically(join(job.drafts, draft), chunks);
    made = { draft, section };
  } catch (error) {
    made = { error: fileErrorOf(error) };
  }
  return { ...made, warnings: grouped(warnings), milliseconds: Math.round(performance.now() - started) };
}

/** Answers once this module has loaded. */
export function ready(): void {}

async function outputOf(
  document: Document,
  { section: query, format }: JobOptions,
): Promise<{ chunks: AsyncIterable<Uint8Array> | string[]; section?: Outcome["section"] }> {
  if (query === undefined) return { chunks: document.stream() };
  const found = await document.section(query, { format: format === "json" ? "text" : format });
  const { title, pages, confidence, text } = found;
  return { chunks: [format === "json" ? `${JSON.stringify(found)}\n` : text], section: { title, pages, confidence } };
}

function grouped(warnings: readonly Warning[]): FileWarning[] {
  const all = groupWarnings(warnings);
  const rest = all.splice(MOST_WARNINGS).length;
  if (rest > 0) all.push({ severity: "warning", code: "more-warnings", message: `and ${rest} more`, pages: [] });
  return all;
}
