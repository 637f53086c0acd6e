import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ioError } from "./io-error.ts";

type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string>;

/** Behind these may be a file that the shell has opened, as with `2>> log`, which must not be replaced. */
const DESCRIPTOR_PATH = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/\d+)$/;

/**
 * Writes the chunks to a hidden file beside `path` and renames it once all are there, so that a
 * failure leaves an existing file as it was. A device or pipe, such as /dev/null, is written directly.
 */
export async function writeAtomically(path: string, chunks: Chunks): Promise<void> {
  const attempt = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (cause) {
      throw ioError("write it", cause, path);
    }
  };
  const writeTo = async (file: string, flags: string, mode?: number): Promise<void> => {
    const descriptor = attempt(() => fs.openSync(file, flags, mode));
    try {
      // The umask has taken bits from the mode that the file had.
      if (mode !== undefined && fs.fstatSync(descriptor).mode !== mode) attempt(() => fs.fchmodSync(descriptor, mode));
      for await (const chunk of chunks) attempt(() => fs.writeFileSync(descriptor, chunk));
    } finally {
      attempt(() => fs.closeSync(descriptor));
    }
  };

  const existing = attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
  if (existing && (!existing.isFile() || DESCRIPTOR_PATH.test(path))) return writeTo(path, "a");
  // A rename asks only the folder for permission.
  if (existing) attempt(() => fs.accessSync(path, fs.constants.W_OK));

  const target = attempt(() => endOfLinks(path));
  const unique = Math.random().toString(36).slice(2);
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${unique}.pagewise-tmp`);
  const discard = (): void => fs.rmSync(draft, { force: true });
  process.once("exit", discard);
  try {
    await writeTo(draft, "wx", existing?.mode);
    attempt(() => fs.renameSync(draft, target));
  } catch (error) {
    discard();
    throw error;
  } finally {
    process.off("exit", discard);
  }
}

/** Unlike `realpath`, this also follows a link to a file that is yet to be written. */
function endOfLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return endOfLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}
