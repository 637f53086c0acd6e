import { type Feature, type Page, PagewiseError } from "@pagewise/core";
import type { OutputOptions } from "../options.ts";
import { collect } from "./collections.ts";
import { findFormatter, frame, startWriter } from "./formatter.ts";
import { pageMapOf } from "./page-index.ts";
import { type Conclusions, type Made, PageRunner, type Step } from "./page-runner.ts";
import { Scheduler } from "./scheduler.ts";
import type { Session } from "./session.ts";

/** Document passes also see this many pages around a selection: one page cannot show what repeats. */
const NEIGHBOURS = 3;

/** The finished pages at `positions`, with the features that the options and the caller ask for. */
export function streamPages(
  session: Session,
  positions: readonly number[],
  features: readonly Feature[],
): AsyncGenerator<Page> {
  return finishPages(session, positions, features, (conclusions) => ({ make: "page", conclusions }));
}

/** What a formatter needs in the pages that it is given. */
export function featuresOfFormat(session: Session, format: string | undefined): Feature[] {
  return findFormatter(session.registry, format).call((hook) => hook.needs?.(session.options) ?? []);
}

/** Pages from `streamPages`, perhaps changed on the way, as one document in `format`. */
export function formatPages(
  session: Session,
  pages: AsyncIterable<Page> | Iterable<Page>,
  format: string | undefined,
): AsyncGenerator<string> {
  const writer = startWriter(session.registry, format, session.context(featuresOfFormat(session, format)));
  async function* outputs(): AsyncGenerator<string> {
    for await (const page of pages) yield writer.page(page);
  }
  return frame(writer, outputs());
}

/** Each page's output on its own, from a formatter whose pages are independent. */
export function streamPageOutputs<Make extends "text" | "bytes">(
  session: Session,
  positions: readonly number[],
  format: string,
  make: Make,
): AsyncGenerator<Made[Make]> {
  const features = featuresOfFormat(session, format);
  return finishPages(session, positions, features, (conclusions) => ({ make, conclusions, format }));
}

/** The pages at `positions` as one document. `make` says in which form workers hand theirs over. */
export function streamOutput<Make extends "text" | "bytes">(
  session: Session,
  positions: readonly number[],
  options: OutputOptions,
  make: Make,
): AsyncGenerator<string | Made[Make]> {
  const { format = "text", raw, cleanXml = false } = options;
  if (raw || cleanXml) return streamSource(session, positions, format, cleanXml);
  const features = featuresOfFormat(session, format);
  if (!findFormatter(session.registry, format).hook.parallel) {
    return formatPages(session, streamPages(session, positions, features), format);
  }
  const writer = startWriter(session.registry, format, session.context(features));
  return frame(writer, streamPageOutputs(session, positions, format, make));
}

async function* streamSource(
  { pages }: Session,
  positions: readonly number[],
  format: string,
  cleanXml: boolean,
): AsyncGenerator<string> {
  if (pages.kind !== "text") throw new PagewiseError("usage", "a PDF has no source lines to give raw");
  if (format !== "text") throw new PagewiseError("usage", `raw source lines cannot be written as ${format}`);
  for (let i = 0; i < positions.length; i++) {
    const { part, start } = pages.at(positions[i]);
    while (positions[i + 1] === positions[i] + 1 && pages.at(positions[i + 1]).part === part) i++;
    yield part.raw({ start, end: pages.at(positions[i]).end }, cleanXml);
  }
}

async function* finishPages<S extends Step>(
  session: Session,
  positions: readonly number[],
  features: readonly Feature[],
  lastStep: (conclusions: Conclusions) => S,
): AsyncGenerator<Made[S["make"]]> {
  const { sort, features: asked = [] } = session.options;
  const runner = new PageRunner(session, [...features, ...asked, ...(sort ? ["order"] : [])]);
  const conclusions: Conclusions = { decisions: [] };
  if (session.pages.kind === "glyphs" && runner.context.wants.has("labels")) {
    conclusions.labels = (await pageMapOf(session)).pages.map(({ label }) => label);
  }
  const scheduler = new Scheduler(runner);
  try {
    if (runner.hasDocumentPasses) {
      const summaries = scheduler.run({ make: "summaries" }, withNeighbours(session, positions));
      conclusions.decisions = runner.decide(await collect(summaries));
    }
    yield* scheduler.run(lastStep(conclusions), positions);
  } finally {
    await scheduler.close();
  }
}

function withNeighbours({ pages }: Session, positions: readonly number[]): number[] {
  // Counting all pages would index every exhibit of a submission for the sake of one section.
  const known = pages.kind === "text" ? pages.pageMap().pages.length : pages.count();
  const all = new Set(positions);
  for (const position of positions) {
    const last = Math.min(position + NEIGHBOURS, known - 1);
    for (let page = Math.max(position - NEIGHBOURS, 0); page <= last; page++) all.add(page);
  }
  return [...all].sort((a, b) => a - b);
}
