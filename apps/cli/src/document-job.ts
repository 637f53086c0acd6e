import { type Document, formatPositions, open, type Warning } from "pagewise";
import { type Flags, optionsOf } from "./flags.ts";
import { type Output, refuseToOverwriteInput, writeOutput } from "./output.ts";
import { ExitCode, tell } from "./terminal.ts";

export const FILE_HELP = 'a PDF, HTML, EDGAR or text file, gzipped or not; "-" reads stdin';

/** Opens one file, writes what `produce` makes of it, then tells of any warnings and damage. */
export async function runOnDocument(
  file: string,
  flags: Flags,
  produce: (document: Document) => Output | Promise<Output>,
): Promise<void> {
  refuseToOverwriteInput(file, flags.outPath);
  const warnings: Warning[] = [];
  const input = file === "-" ? await (await import("node:stream/consumers")).buffer(process.stdin) : file;
  try {
    const document = await open(input, {
      workers: "auto",
      ...optionsOf(flags),
      name: file === "-" ? "<stdin>" : file,
      allowPartial: true,
      onWarning: (warning) => warnings.push(warning),
    });
    await writeOutput(await produce(document), flags.outPath);
  } finally {
    for (const line of summarize(warnings)) tell(line);
  }
  if (warnings.some(({ severity }) => severity === "loss")) process.exitCode = ExitCode.damaged;
}

/** One line for each message, with all the pages that it is about. */
function summarize(warnings: readonly Warning[]): string[] {
  const groups = new Map<string, { warning: Warning; pages: number[] }>();
  for (const warning of warnings.toSorted((a, b) => (a.page ?? -1) - (b.page ?? -1))) {
    const group = groups.get(warning.message) ?? { warning, pages: [] };
    if (warning.page !== undefined) group.pages.push(warning.page);
    groups.set(warning.message, group);
  }
  return [...groups.values()].map(({ warning, pages }) => {
    const where = pages.length === 0 ? "" : `page${pages.length > 1 ? "s" : ""} ${formatPositions(pages)}: `;
    return `${warning.file}: ${warning.severity === "loss" ? "damaged" : "warning"}: ${where}${warning.message}`;
  });
}
