import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { onTestFinished, vi } from "vitest";
import { CLI } from "./cli.ts";
import { scratchFolder } from "./files.ts";

export const MISBEHAVING_PLUGIN = join(import.meta.dirname, "misbehaving-plugin.mjs");

/** A scratch folder with these files, as a function from names within it to paths. */
export function treeOf(files: Record<string, string | Uint8Array>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = "") => join(folder, name);
}

/** The trimmed text of every file under an out-dir, but for the results and the stored root. */
export function outputsOf(outDir: string) {
  const names = readdirSync(outDir, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter(
      (name) => !["results.ndjson", ".pagewise/root.json"].includes(name) && statSync(join(outDir, name)).isFile(),
    );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(outDir, name), "utf8").trim()]));
}

/** The whole lines of results.ndjson, by the order of their inputs. */
export function resultsOf(outDir: string) {
  const file = join(outDir, "results.ndjson");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line)).sort((a, b) => (a.input < b.input ? -1 : 1));
}

/** Each input's error code, or else its status. */
export function verdictsOf(outDir: string) {
  return Object.fromEntries(resultsOf(outDir).map(({ input, status, error }) => [input, error?.code ?? status]));
}

export function until(isSo: () => unknown) {
  return vi.waitUntil(isSo, { timeout: 50_000, interval: 20 });
}

/** Starts the built command, and kills it after the running test. */
export function startPagewise(args: string[], cwd?: string) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, stdio: ["ignore", "ignore", "pipe"] });
  const run = { child, err: "", exited: new Promise<number | null>((resolve) => child.on("close", resolve)) };
  child.stderr.on("data", (text) => {
    run.err += text;
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return run;
}
