import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { join, sep } from "node:path";
import { PagewiseError } from "@pagewise/core";
import type { FileError, Outcome } from "./job.ts";
import type { Lock } from "./lock.ts";
import { RESULTS_FILE } from "./paths.ts";

/** Raised only for a change that an older reader would misread; keys may be added without that. */
export const RESULTS_VERSION = 1;

const STATUSES = ["ok", "damaged", "not-found", "failed"] as const;
export type Status = (typeof STATUSES)[number];

/** One line of results.ndjson. */
export interface BatchResult extends Omit<Outcome, "draft"> {
  version: number;
  /** From the root of the inputs. */
  input: string;
  status: Status;
  /** From the out-dir. */
  output: string | null;
  finishedAt: string;
  /** Opaque: it differs once the input, the options, the plugins or the output do. */
  fingerprint: string;
}

/** What resuming needs of a line; a million of them are held at once. */
export interface Entry extends Pick<BatchResult, "status" | "output" | "fingerprint"> {
  code: FileError["code"] | undefined;
  line: number;
}

const COPY_CHARACTERS = 2 ** 20;

/** results.ndjson: appended to while a run lasts, when an input's last line counts, and tidied afterwards. */
export class Results {
  readonly entries: Map<string, Entry> = new Map();
  readonly #file: string;
  readonly #lock: Lock;
  #lines = 0;
  #descriptor: number | undefined;

  constructor(outDir: string, lock: Lock) {
    this.#file = join(outDir, RESULTS_FILE);
    this.#lock = lock;
  }

  async load(signal?: AbortSignal): Promise<void> {
    if (!fs.existsSync(this.#file)) return;
    for await (const line of (await open(this.#file)).readLines()) {
      signal?.throwIfAborted();
      const result = this.#parse(line.trim());
      if (result) this.#note(result);
      else this.#lines++;
    }
  }

  append(result: BatchResult): void {
    this.#descriptor ??= this.#openAtFreshLine();
    // Some readers of lines, Node's among them, also break at these two.
    const line = JSON.stringify(result).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
    fs.writeFileSync(this.#descriptor, `${line}\n`);
    this.#note(result);
  }

  /** Leaves one line for each input. */
  async close(): Promise<void> {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    if (this.#lines === this.entries.size) return;
    this.#lock.check();
    const draft = join(this.#lock.folder, RESULTS_FILE);
    await fs.promises.writeFile(draft, this.#currentLines(), { flush: true, mode: fs.statSync(this.#file).mode });
    fs.renameSync(draft, this.#file);
  }

  async *#currentLines(): AsyncGenerator<string> {
    const isCurrent = new Uint8Array(this.#lines);
    for (const { line } of this.entries.values()) isCurrent[line] = 1;
    let number = 0;
    let text = "";
    for await (const line of (await open(this.#file)).readLines()) {
      if (isCurrent[number++]) text += `${line}\n`;
      if (text.length < COPY_CHARACTERS) continue;
      yield text;
      text = "";
    }
    yield text;
  }

  #openAtFreshLine(): number {
    const descriptor = fs.openSync(this.#file, "a+");
    const { size } = fs.fstatSync(descriptor);
    const last = Buffer.from("\n");
    if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
    if (last.toString() !== "\n") fs.writeFileSync(descriptor, "\n");
    return descriptor;
  }

  #note({ input, status, output, fingerprint, error }: BatchResult): void {
    this.entries.set(input, { status, output, fingerprint, code: error?.code, line: this.#lines++ });
  }

  /** Nothing for a blank or torn line, whose input is then done again. */
  #parse(line: string): BatchResult | undefined {
    let result: BatchResult | undefined;
    try {
      result = JSON.parse(line);
    } catch {
      if (this.entries.size > 0 || /^([{\0]|$)/.test(line)) return undefined;
    }
    if (isResult(result)) return result;
    const version = Number((result as BatchResult | undefined)?.version);
    const reason =
      version > RESULTS_VERSION
        ? `its format is version ${version}, and this Pagewise knows only ${RESULTS_VERSION}; upgrade Pagewise`
        : `line ${this.#lines + 1} is not the result of a batch; move the file away`;
    throw new PagewiseError("unsupported", `${reason}, or choose another out-dir`, { file: this.#file });
  }
}

function isResult(value: unknown): value is BatchResult {
  const { version, input, status, output } = Object(value) as BatchResult;
  // A recorded output may come to be deleted, so it must lie in the out-dir.
  const isOutput =
    output === null || (typeof output === "string" && !`/${output.replaceAll(sep, "/")}`.includes("/../"));
  return version === RESULTS_VERSION && typeof input === "string" && STATUSES.includes(status) && isOutput;
}
