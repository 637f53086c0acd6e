import type { Page } from "@pagewise/core";
import { open } from "./document.ts";
import type { Input, Options } from "./options.ts";
import { collect } from "./pipeline/collections.ts";
import { streamPageOutputs, streamPages } from "./pipeline/jobs.ts";
import { select } from "./pipeline/selection.ts";
import { openSession, type Session } from "./pipeline/session.ts";

/** The input in `options.format`. */
export async function convert(input: Input, options: Options = {}): Promise<string> {
  return (await open(input, options)).convert();
}

export function extractText(input: Input, options: Options = {}): Promise<string> {
  return convert(input, { ...options, format: "text" });
}

/** The text of each page. */
export function extractPageTexts(input: Input, options: Options = {}): Promise<string[]> {
  return collectFrom(input, options, (session, positions) => streamPageOutputs(session, positions, "text", "text"));
}

/** The model: pages of blocks, lines and spans. */
export function extractPages(input: Input, options: Options = {}): Promise<Page[]> {
  return collectFrom(input, options, (session, positions) => streamPages(session, positions, ["links"]));
}

/** All that a job makes of the selected pages. */
async function collectFrom<Item>(
  input: Input,
  options: Options,
  job: (session: Session, positions: number[]) => AsyncIterable<Item>,
): Promise<Item[]> {
  const session = await openSession(input, options);
  const positions = await select(session, options);
  return session.reporter.guard(() => collect(job(session, positions)), positions);
}
