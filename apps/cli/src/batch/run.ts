import { constants } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type BatchOptions, type BatchResult, batch, PagewiseError } from "pagewise";
import { ExitCode, tell } from "../terminal.ts";
import { Progress } from "./progress.ts";
import { loadQueue } from "./queue.ts";

/** Past this, failures are only counted and recorded. */
const MOST_FAILURES_TOLD = 20;
/** A shell reports a death by signal as this plus the signal's number. */
const SIGNALLED = 128;
/** A PDF's header, the byte order mark or a line end of UTF-16, or what binary files hold and lists do not. */
const NOT_A_LIST = /^%PDF-|^\uFFFD\uFFFD|\0\n\0|\0\0\0/;

/** Runs a batch in view of the user, and sets the exit code. */
export async function runBatch(args: string[], options: BatchOptions, queue: string | undefined): Promise<void> {
  const inputs = await withListedInputs(args);
  const progress = new Progress();
  const onNotice = (message: string): void => progress.tell(message);
  if (queue !== undefined && options.password !== undefined)
    onNotice("the password stays here; give it to the workers");
  const runner = queue === undefined ? undefined : await (await loadQueue()).connectQueue(queue, { onNotice });

  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) process.once(name, () => stop.abort(constants.signals[name]));
  let failures = 0;
  const onResult = ({ status, input, error }: BatchResult): void => {
    if (status === "failed" && failures++ < MOST_FAILURES_TOLD) onNotice(`${input}: ${error?.message}`);
  };
  try {
    const { ok, damaged, total } = await batch(inputs, {
      ...options,
      runner,
      signal: stop.signal,
      onResult,
      onProgress: (summary) => progress.update(summary),
    }).finally(() => progress.end());
    if (ok === total) return;
    tell(`see ${join(options.outDir, "results.ndjson")} for each file's status`);
    process.exitCode = ok + damaged === total ? ExitCode.damaged : ExitCode.failed;
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    tell("stopped; the same command resumes");
    process.exitCode = SIGNALLED + stop.signal.reason;
  }
}

/** The arguments, with the names on stdin for "-" or for no argument at all. */
async function withListedInputs(args: string[]): Promise<string[]> {
  if (args.length === 0 && process.stdin.isTTY) {
    throw new PagewiseError("usage", "give files, folders or globs, or a list of them on stdin");
  }
  if (args.length > 0 && !args.includes("-")) return args;
  const list = await text(process.stdin);
  // Split at its NULs, such input would fall into names like "/" and ".", and so stand for whole disks.
  if (NOT_A_LIST.test(list)) {
    throw new PagewiseError("usage", "stdin must be a list of names in UTF-8, not UTF-16 or a document");
  }
  const listed = list.split(list.includes("\0") ? "\0" : /\r\n?|\n/).filter((name) => name.trim() !== "");
  return args.filter((arg) => arg !== "-").concat(listed);
}
