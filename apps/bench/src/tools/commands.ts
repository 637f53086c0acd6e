import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import type { Item, Measurement, Settings, Tool } from "../types.ts";
import { execute, isInstalled } from "./processes.ts";

const GNU_TIME = "/usr/bin/time";
const manifestPath: string = createRequire(import.meta.url).resolve("@pagewise/cli/package.json");
const CLI = [
  process.execPath,
  join(dirname(manifestPath), JSON.parse(readFileSync(manifestPath, "utf8")).bin.pagewise),
];

/** Times whole processes, free to use every core. `read` makes an item's output of what was printed. */
async function timeCommands(
  commands: readonly string[][],
  settings: Settings,
  read: (path: string) => unknown,
): Promise<Measurement> {
  const [outPath, peakPath] = ["stdout", "peak"].map((file) => join(settings.scratch, file));
  const meter = process.platform === "linux" && existsSync(GNU_TIME) ? [GNU_TIME, "-qf", "%M", "-o", peakPath] : [];
  const measurement: Measurement = { loadSeconds: 0, passSeconds: [], peakMegabytes: null, outputs: [] };
  for (let pass = 0; pass < settings.passes; pass++) {
    measurement.outputs = [];
    measurement.passSeconds.push(0);
    for (const command of commands) {
      const stdout = openSync(outPath, "w");
      const { code, seconds } = await execute([...meter, ...command], { stdout });
      closeSync(stdout);
      measurement.passSeconds[pass] += seconds;
      measurement.outputs.push(code === 0 ? read(outPath) : null);
      if (meter.length === 0) continue;
      measurement.peakMegabytes = Math.max(
        measurement.peakMegabytes ?? 0,
        Number(readFileSync(peakPath, "utf8")) / 1024,
      );
    }
  }
  return measurement;
}

function command(
  name: string,
  install: string,
  argv: (path: string) => string[],
  read: (path: string) => unknown = () => "",
): Tool {
  return {
    name,
    install,
    async measure(_job, items, settings) {
      if (!isInstalled(argv("")[0])) return undefined;
      return timeCommands(
        items.map(({ path }) => argv(path)),
        settings,
        read,
      );
    },
  };
}

function pagesAtFormFeeds(path: string): string[] {
  return readFileSync(path, "utf8").split("\f");
}

export function pagewiseCommand(...flags: string[]): Tool {
  return command(["pagewise", ...flags].join(" "), "build the project", (path) => [...CLI, path, ...flags]);
}

export function mutool(format: string): Tool {
  const argv = (path: string): string[] => ["mutool", "draw", "-q", "-F", format, path];
  return command(
    `mutool -F ${format}`,
    "apt install mupdf-tools",
    argv,
    format === "txt" ? pagesAtFormFeeds : undefined,
  );
}

export const pdftotext: Tool = command(
  "pdftotext",
  "apt install poppler-utils",
  (path) => ["pdftotext", path, "-"],
  pagesAtFormFeeds,
);
export const emptyNode: Tool = command("empty node", "install Node", () => [process.execPath, "-e", "0"]);

export function pagewiseBatch(workers: number): Tool {
  return {
    name: `pagewise batch --workers ${workers}`,
    install: "build the project",
    async measure(_job, items, settings) {
      const [inputs, outputs] = ["inputs", "outputs"].map((folder) => join(settings.scratch, folder));
      if (!existsSync(inputs)) linkAll(items, inputs);
      rmSync(outputs, { recursive: true, force: true });
      const section = settings.section === undefined ? [] : ["--section", settings.section];
      const argv = [...CLI, "batch", inputs, "--out-dir", outputs, "--workers", String(workers), ...section];
      const measurement = await timeCommands([argv], { ...settings, passes: 1 }, () => "");
      const results = readFileSync(join(outputs, "results.ndjson"), "utf8").trimEnd().split("\n");
      return { ...measurement, outputs: results.map((line) => (JSON.parse(line).status === "failed" ? null : "")) };
    },
  };
}

function linkAll(items: readonly Item[], folder: string): void {
  mkdirSync(folder);
  for (const [i, { path }] of items.entries()) symlinkSync(path, join(folder, `${i}-${basename(path)}`));
}
