import { type Context, type Contribution, type Feature, isWanted, type Page, type PageWriter } from "@pagewise/core";
import { type SheetLines, sheetLines } from "@pagewise/pagination";
import { utf8 } from "#platform";
import { startWriter } from "./formatter.ts";
import type { Session } from "./session.ts";

/** What a job has settled before it finishes pages. */
export interface Conclusions {
  /** One for each document pass that runs. */
  decisions: unknown[];
  labels?: (string | null)[];
}

/** Something to make of each page. It is plain data, so any thread can take it on. */
export type Step =
  | { make: "summaries" }
  | { make: "sheet"; extent: "edges" | "all" }
  | { make: "page"; conclusions: Conclusions }
  | { make: "text" | "bytes"; conclusions: Conclusions; format: string };

export interface Made {
  summaries: unknown[];
  sheet: SheetLines;
  page: Page;
  text: string;
  /** The text in UTF-8, which crosses threads in a fraction of the time. */
  bytes: Uint8Array;
}

/** About 60 MB of model. Pages that do not fit are read again after the document passes decide. */
const MOST_HELD_SPANS = 150_000;

/** Takes single pages of one job through the passes, on this thread. */
export class PageRunner {
  readonly session: Session;
  readonly context: Context;
  readonly #pagePasses;
  readonly #documentPasses;
  readonly #held = new Map<number, Page>();
  #heldSpans = 0;
  #writer: PageWriter | undefined;

  constructor(session: Session, features: Iterable<Feature>) {
    this.session = session;
    this.context = session.context(features);
    const runs = ({ plugin }: Contribution<unknown>): boolean => isWanted(plugin, this.context.wants);
    this.#pagePasses = session.registry.hooks("pagePass").filter(runs);
    this.#documentPasses = session.registry.hooks("documentPass").filter(runs);
  }

  get hasDocumentPasses(): boolean {
    return this.#documentPasses.length > 0;
  }

  async run(step: Step, position: number): Promise<Made[Step["make"]]> {
    const page = this.#held.get(position) ?? (await this.#draft(position));
    this.#held.delete(position);
    if (step.make === "summaries") return this.#summarize(page);
    if (step.make === "sheet") return sheetLines(page, step.extent);
    this.#finish(page, step.conclusions);
    if (step.make === "page") return page;
    this.#writer ??= startWriter(this.session.registry, step.format, this.context);
    const text = this.#writer.page(page);
    return step.make === "bytes" ? utf8(text) : text;
  }

  /** Each document pass's decision, from the pages' summaries. */
  decide(summaries: readonly unknown[][]): unknown[] {
    return this.#documentPasses.map((pass, i) => {
      const own = summaries.map((ofPage) => ofPage[i]);
      return pass.call((hook) => hook.decide(own, this.context));
    });
  }

  async #draft(position: number): Promise<Page> {
    const page = await this.session.pages.read(position, this.context);
    for (const pass of this.#pagePasses) pass.call((run) => run(page, this.context));
    return page;
  }

  #summarize(page: Page): unknown[] {
    this.#heldSpans += weightInSpans(page);
    if (this.#heldSpans <= MOST_HELD_SPANS) this.#held.set(page.page, page);
    return this.#documentPasses.map((pass) => pass.call((hook) => hook.summarize(page, this.context)));
  }

  #finish(page: Page, { decisions, labels }: Conclusions): void {
    if (labels) page.label = labels[page.page];
    this.#documentPasses.forEach((pass, i) => {
      pass.call((hook) => hook.apply(page, decisions[i], this.context));
    });
  }
}

function weightInSpans({ blocks, drawings }: Page): number {
  let weight = drawings ? (drawings.rules.length + drawings.fills.length + drawings.figures.length) / 4 : 0;
  for (const { lines } of blocks) {
    for (const { spans } of lines) for (const { chars } of spans) weight += 1 + (chars?.length ?? 0);
  }
  return weight;
}
