import {
  DEFAULT_LIMITS,
  type Document,
  type FileWarning,
  formatPositions,
  groupWarnings,
  open,
  type Warning,
} from "pagewise";
import { type Flags, optionsOf } from "./flags.ts";
import { type Output, refuseToOverwriteInput, writeOutput } from "./output.ts";
import { compileSoonerFor } from "./start/compile-sooner.ts";
import { ExitCode, tell } from "./terminal.ts";

export const FILE_HELP = 'a PDF, HTML, EDGAR or text file, gzipped or not; "-" reads stdin';

/** Opens one file, writes what `produce` makes of it, then tells of any warnings and damage. */
export async function runOnDocument(
  file: string,
  flags: Flags,
  produce: (document: Document) => Output | Promise<Output>,
): Promise<void> {
  refuseToOverwriteInput(file, flags.outPath);
  const name = file === "-" ? "<stdin>" : file;
  const warnings: Warning[] = [];
  const options = optionsOf(flags);
  const input = file === "-" ? await readStdin(options.limits?.inputBytes) : file;
  try {
    const document = await open(input, {
      workers: "auto",
      ...options,
      name,
      allowPartial: true,
      onWarning: (warning) => warnings.push(warning),
    });
    compileSoonerFor(document.source.bytes);
    await writeOutput(await produce(document), flags.outPath);
  } finally {
    for (const warning of groupWarnings(warnings)) tell(`${name}: ${describe(warning)}`);
  }
  if (warnings.some(({ severity }) => severity === "loss")) process.exitCode = ExitCode.damaged;
}

/** Stops just past the limit, for `open` to refuse: a pipe may never end. */
async function readStdin(mostBytes: number = DEFAULT_LIMITS.inputBytes): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > mostBytes) break;
  }
  return Buffer.concat(chunks);
}

function describe({ severity, pages, message }: FileWarning): string {
  const where = pages.length === 0 ? "" : `page${pages.length > 1 ? "s" : ""} ${formatPositions(pages)}: `;
  return `${severity === "loss" ? "damaged" : "warning"}: ${where}${message}`;
}
