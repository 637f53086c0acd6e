import { rounded } from "./report.ts";
import type { Result } from "./types.ts";

const WIDTH = 720;
const LABEL_WIDTH = 210;
const LONGEST_BAR = 430;
const ROW_HEIGHT = 20;

/** A bar chart of throughput for each suite, each to its own scale. All of its text is our own. */
export function chartOf(results: readonly Result[]): string {
  const shapes: string[] = [];
  let y = 0;
  for (const { about, unit, rows } of results) {
    y += 1.6 * ROW_HEIGHT;
    shapes.push(
      `<text x="12" y="${y}" font-weight="bold">${about} (${unit === "MB" ? unit : `${unit}s`} per second)</text>`,
    );
    const least = Math.min(...rows.map((row) => row.millisecondsPerUnit));
    for (const { tool, millisecondsPerUnit } of rows) {
      y += ROW_HEIGHT;
      const length = Math.max(1, Math.round((LONGEST_BAR * least) / millisecondsPerUnit));
      const fill = tool.startsWith("pagewise") ? "#1f6feb" : "#afb8c1";
      shapes.push(
        `<text x="${LABEL_WIDTH - 8}" y="${y}" text-anchor="end">${tool}</text>`,
        `<rect x="${LABEL_WIDTH}" y="${y - 12}" width="${length}" height="15" fill="${fill}"/>`,
        `<text x="${LABEL_WIDTH + length + 6}" y="${y}">${rounded(1000 / millisecondsPerUnit)}</text>`,
      );
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + ROW_HEIGHT}" font-family="sans-serif" font-size="13">`,
    '<title>Throughput of Pagewise and its peers</title><rect width="100%" height="100%" fill="white"/>',
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
