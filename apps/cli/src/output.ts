import { existsSync, fstatSync, statSync } from "node:fs";
import { PagewiseError, writeAtomically } from "pagewise";
import { ExitCode, printable, tolerant } from "./terminal.ts";

export type Output = string | AsyncIterable<string | Uint8Array>;

const STDOUT_NAMES = ["-", "/dev/stdout"];
const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Writes to `outPath`, all or nothing, or else to stdout. */
export async function writeOutput(output: Output, outPath?: string): Promise<void> {
  const chunks = typeof output === "string" ? [output] : output;
  if (outPath !== undefined && !STDOUT_NAMES.includes(outPath)) {
    // Exiting, unlike dying of the signal, removes the unfinished file.
    for (const [signal, code] of Object.entries(SIGNAL_EXITS)) process.once(signal, () => process.exit(code));
    return writeAtomically(outPath, chunks);
  }
  const stdout = tolerant(process.stdout);
  for await (const chunk of chunks) {
    const text = stdout.isTTY ? printable(Buffer.from(chunk).toString()) : chunk;
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => stdout.write(text, done));
    // The reader has all it wants, as with `| head`.
    if (error?.code === "EPIPE") process.exit(ExitCode.done);
    if (error) throw new PagewiseError("io", `cannot write the output: ${error.message}`);
  }
}

export function refuseToOverwriteInput(file: string, outPath: string | undefined): void {
  if (outPath === undefined || outPath === "-" || !existsSync(outPath) || (file !== "-" && !existsSync(file))) return;
  const input = file === "-" ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true });
  const output = statSync(outPath, { bigint: true });
  if (input.isFile() && input.ino === output.ino && input.dev === output.dev) {
    throw new PagewiseError("usage", "the output would overwrite the input; choose another path", { file: outPath });
  }
}
