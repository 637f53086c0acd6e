import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

export function isInstalled(program: string): boolean {
  return spawnSync(program, ["--version"], { stdio: "ignore" }).error === undefined;
}

/** The command held to one core, where the system can do that, so that no background thread helps it. */
export function onOneCore(command: readonly string[]): readonly string[] {
  return isInstalled("taskset") ? ["taskset", "-c", "0", ...command] : command;
}

export interface Outcome {
  code: number | null;
  stderr: string;
  seconds: number;
}

/** Runs a command to its end, with its stdout going to a file descriptor or nowhere. */
export async function execute(
  [program, ...args]: readonly string[],
  where: { cwd?: string; stdout?: number } = {},
): Promise<Outcome> {
  const start = performance.now();
  const child = spawn(program, args, { cwd: where.cwd, stdio: ["ignore", where.stdout ?? "ignore", "pipe"] });
  let stderr = "";
  child.stderr?.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-2000);
  });
  const [code] = await once(child, "close");
  return { code, stderr, seconds: (performance.now() - start) / 1000 };
}
