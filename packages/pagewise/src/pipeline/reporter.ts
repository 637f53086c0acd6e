import { type Diagnostic, isPagewiseError, PagewiseError } from "@pagewise/core";
import type { Options } from "../options.ts";
import { formatPositions } from "../page-range.ts";

/** Passes a document's diagnostics on, each once however often its page is read, and remembers losses. */
export class Reporter {
  readonly #file: string;
  readonly #options: Options;
  readonly #seen = new Set<string>();
  readonly #losses: Diagnostic[] = [];

  constructor(file: string, options: Options) {
    this.#file = file;
    this.#options = options;
  }

  readonly report = (diagnostic: Diagnostic): void => {
    const key = `${diagnostic.page} ${diagnostic.code} ${diagnostic.message}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    if (diagnostic.severity === "loss") this.#losses.push(diagnostic);
    this.#options.onWarning?.({ ...diagnostic, file: this.#file });
  };

  /** Gives the result back, unless text of its pages was lost and the caller has not allowed that. */
  whole<Result>(result: Result, positions?: readonly number[]): Result {
    if (this.#losses.length === 0 || this.#options.allowPartial) return result;
    const covered = positions && new Set(positions);
    const losses = this.#losses.filter(({ page }) => page === undefined || (covered?.has(page) ?? true));
    if (losses.length === 0) return result;
    const pages = [...new Set(losses.flatMap(({ page }) => page ?? []))].sort((a, b) => a - b);
    const where = pages.length === 0 ? "" : ` on page${pages.length > 1 ? "s" : ""} ${formatPositions(pages)}`;
    const reason = `text was lost${where} (${losses[0].message}); set allowPartial to accept the rest`;
    throw new PagewiseError("damaged", reason, { file: this.#file, partial: result });
  }

  /** The error, with this document's name in front if it is ours and has none. */
  named(error: unknown): unknown {
    if (!isPagewiseError(error) || error.file !== undefined) return error;
    const { candidates, partial, cause } = error;
    return new PagewiseError(error.code, error.reason, { file: this.#file, candidates, partial, cause });
  }

  /** Runs one job on the pages at `positions`, or on all: errors get its name, and a loss of text fails it. */
  async guard<Result>(job: () => Promise<Result>, positions?: readonly number[]): Promise<Result> {
    try {
      return this.whole(await job(), positions);
    } catch (error) {
      throw this.named(error);
    }
  }

  /** As `guard`, for results that stream: a loss fails the job after the last of them. */
  async *guardStream<Item>(items: AsyncIterable<Item>, positions: readonly number[]): AsyncGenerator<Item> {
    try {
      yield* items;
      this.whole(undefined, positions);
    } catch (error) {
      throw this.named(error);
    }
  }
}
