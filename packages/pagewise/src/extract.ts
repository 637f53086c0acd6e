import type { Page } from "@pagewise/core";
import { open, selectedPages } from "./document.ts";
import type { Input, Options } from "./options.ts";
import { collect } from "./pipeline/collections.ts";
import { streamPageOutputs } from "./pipeline/jobs.ts";
import { select } from "./pipeline/selection.ts";
import { openSession } from "./pipeline/session.ts";

/** The input in `options.format`. */
export async function convert(input: Input, options: Options = {}): Promise<string> {
  return (await open(input, options)).convert();
}

export function extractText(input: Input, options: Options = {}): Promise<string> {
  return convert(input, { ...options, format: "text" });
}

/** The text of each page. */
export async function extractPageTexts(input: Input, options: Options = {}): Promise<string[]> {
  const session = await openSession(input, options);
  return session.reporter.guard(async () =>
    collect(streamPageOutputs(session, await select(session, options), "text")),
  );
}

/** The model: pages of blocks, lines and spans. */
export async function extractPages(input: Input, options: Options = {}): Promise<Page[]> {
  const session = await openSession(input, options);
  return session.reporter.guard(() => collect(selectedPages(session, options)));
}
