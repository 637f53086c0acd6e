export const ExitCode = { done: 0, failed: 1, usage: 2, damaged: 3 } as const;

/** The text without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === "\r" ? "" : "\uFFFD"));
}

/** The stream, on which a failed write, as to a closed pipe, no longer ends the process. */
export function tolerant(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.off("error", ignore).on("error", ignore);
}

function ignore(): void {}

/** One message on stderr. */
export function tell(message: string): void {
  tolerant(process.stderr).write(`pagewise: ${printable(message)}\n`);
}

/** Rows with their columns lined up. */
export function tabulate(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const lineOf = (row: readonly string[]): string => row.map((cell, i) => cell.padEnd(widths[i])).join("  ");
  return rows.map((row) => `${printable(lineOf(row).trimEnd())}\n`).join("");
}
