import { mkdirSync, renameSync, rmSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ioError } from "../platform/io-error.ts";
import { digest } from "./digests.ts";
import { type FileError, failure, fileErrorOf, type Outcome } from "./job.ts";
import type { Lock } from "./lock.ts";
import { Names } from "./names.ts";
import { isWithin, pathFrom, realPathOf, statOf } from "./paths.ts";
import { type BatchResult, RESULTS_VERSION, type Results, type Status } from "./results.ts";
import type { Settings } from "./settings.ts";

/** Failures whose cause lies outside all that a fingerprint covers. */
const ALWAYS_RETRIED: readonly FileError["code"][] = [
  "io",
  "password-required",
  "password-wrong",
  "crashed",
  "refused",
];

/** An input whose job is under way. */
export interface Task {
  input: string;
  /** From before the job, so that a change during it shows next time. */
  stats: Stats | undefined;
  output: string;
}

interface Parts {
  path: string;
  root: string;
  lock: Lock;
  results: Results;
  settings: Settings;
}

/** The outputs and their results, kept in step: after a kill at any point, no line vouches for a wrong file. */
export class OutDir {
  readonly #parts: Parts;
  readonly #names: Names;
  readonly #realPath: string;
  readonly #settingsDigest: string;
  readonly #realFolders = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#names = new Names(parts.path);
    this.#realPath = realPathOf(parts.path);
    this.#settingsDigest = digest(parts.settings.job.options, parts.settings.job.plugins);
  }

  /** Takes note of what earlier runs wrote, and of their inputs. */
  remember(input: string, output: string | null): void {
    if (output !== null) this.#names.reserve(output);
    const file = resolve(this.#parts.root, input);
    const stats = this.#nameWithin(file) === undefined ? undefined : statOf(file);
    if (stats) this.#names.protect(stats.ino);
  }

  /** Whether a batch wrote the file, which is then no input. */
  owns(file: string): boolean {
    const name = this.#nameWithin(file);
    return name !== undefined && this.#names.isTaken(name);
  }

  /** Takes the file as an input, and gives its recorded status if that still holds. */
  admit(file: string): Status | undefined {
    const { results, root, path } = this.#parts;
    const stats = statOf(file);
    if (stats) this.#names.protect(stats.ino);
    const entry = results.entries.get(pathFrom(root, file));
    if (!entry || (entry.code && ALWAYS_RETRIED.includes(entry.code))) return undefined;
    const output = entry.output === null ? undefined : statOf(join(path, entry.output));
    if (!entry.code && !output) return undefined;
    return entry.fingerprint === this.#fingerprint(stats, output, entry.code) ? entry.status : undefined;
  }

  begin(file: string): Task {
    const { results, root, settings } = this.#parts;
    const input = pathFrom(root, file);
    const last = results.entries.get(input)?.output;
    const keepsName = last?.endsWith(settings.extension) && this.#names.isWritable(last);
    const output = last && keepsName ? last : this.#names.claim(input, settings.extension);
    return { input, stats: statOf(file), output };
  }

  /** Puts the outcome in the place of all that stood for its input. */
  commit(task: Task, outcome: Outcome): BatchResult {
    const { results, path, lock } = this.#parts;
    lock.check();
    const last = results.entries.get(task.input)?.output;
    if (last && (last !== task.output || outcome.draft === undefined)) this.#delete(last);
    if (outcome.draft === undefined) return this.#record(task, outcome);
    // The line goes first: a line without its file is found out, but a file without a line might pass for an input.
    const draft = join(lock.folder, outcome.draft);
    const result = this.#record(task, outcome, statOf(draft));
    try {
      const target = join(path, task.output);
      mkdirSync(dirname(target), { recursive: true });
      renameSync(draft, target);
      return result;
    } catch (cause) {
      const { code, message } = fileErrorOf(ioError(`write ${task.output}`, cause));
      return this.commit(task, failure(code, message, outcome.milliseconds));
    }
  }

  #record({ input, stats, output }: Task, outcome: Outcome, written?: Stats): BatchResult {
    const { error, section, warnings, milliseconds } = outcome;
    const result: BatchResult = {
      version: RESULTS_VERSION,
      input,
      status: statusOf(outcome),
      output: error ? null : output,
      ...(error && { error }),
      ...(section && { section }),
      warnings,
      milliseconds,
      finishedAt: new Date().toISOString(),
      fingerprint: this.#fingerprint(stats, written, error?.code),
    };
    this.#parts.results.append(result);
    return result;
  }

  #fingerprint(input: Stats | undefined, output: Stats | undefined, code: FileError["code"] | undefined): string {
    const { timeLimit, memoryLimit } = this.#parts.settings.job;
    const limit = code === "time-limit" ? timeLimit : code === "memory-limit" ? memoryLimit : undefined;
    // Copying tools put an input's mtime back, but cannot set its ctime. An output's ctime changes as it is moved in.
    const files = [input?.size, input?.mtimeMs, input?.ctimeMs, output?.size, output?.mtimeMs];
    return digest(this.#settingsDigest, limit, files);
  }

  #delete(output: string): void {
    const file = join(this.#parts.path, output);
    if (statOf(file) && this.#names.isWritable(output)) rmSync(file);
  }

  #nameWithin(file: string): string | undefined {
    const folder = dirname(file);
    const real = this.#realFolders.get(folder) ?? realPathOf(folder);
    this.#realFolders.set(folder, real);
    return isWithin(this.#realPath, real) ? pathFrom(this.#realPath, join(real, basename(file))) : undefined;
  }
}

function statusOf({ error, warnings }: Outcome): Status {
  const isDamaged = warnings.some(({ severity }) => severity === "loss");
  if (!error) return isDamaged ? "damaged" : "ok";
  // What is missing from a damaged file may well have been there.
  return error.code === "not-found" && !isDamaged ? "not-found" : "failed";
}
