import type { Result } from "./types.ts";

export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

/** Prints a suite's table. Ratios are times over those of the first row, which is Pagewise's. */
export function printResult({ suite, about, files, unit, units, rows }: Result): void {
  console.log(
    `\n${suite}: ${about}; ${files} inputs${unit === "file" ? "" : `, ${Math.round(units)} ${unit === "MB" ? unit : "pages"}`}`,
  );
  const table = rows.map((row) => [
    row.tool,
    {
      [`ms/${unit}`]: rounded(row.millisecondsPerUnit),
      [`${unit}/s`]: rounded(1000 / row.millisecondsPerUnit),
      ratio: rounded(row.seconds / rows[0].seconds),
      "fresh ratio": rounded(row.freshSeconds / rows[0].freshSeconds),
      "peak MB": row.peakMegabytes && Math.round(row.peakMegabytes),
      failed: row.failures,
      ...Object.fromEntries(Object.entries(row.scores).map(([name, score]) => [name, rounded(score, 4)])),
    },
  ]);
  console.table(Object.fromEntries(table));
}
