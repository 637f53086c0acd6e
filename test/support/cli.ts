import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import manifest from "../../apps/cli/package.json" with { type: "json" };

export const CLI = resolve(import.meta.dirname, "../../apps/cli", manifest.bin.pagewise);

/** Runs the built command to its end. */
export function pagewise(args: string[], options: SpawnSyncOptions = {}) {
  const run = spawnSync(process.execPath, [CLI, ...args], { maxBuffer: 2 ** 28, ...options, encoding: "utf8" });
  return { code: run.status, out: run.stdout, err: run.stderr };
}
