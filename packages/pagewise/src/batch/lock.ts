import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PagewiseError } from "@pagewise/core";
import { digest } from "./digests.ts";
import { STATE_FOLDER, statOf } from "./paths.ts";

const BEAT_MILLISECONDS = 500;
/** A run whose heart stands still for this long is taken for dead. */
const SILENCE_MILLISECONDS = 15_000;
const HEARTBEAT = "heartbeat";

/** The sole use of an out-dir. */
export interface Lock {
  /** This run's own folder. Whoever takes the lock over deletes it, drafts and all. */
  readonly folder: string;
  /** Throws if the lock was taken over, as may happen to a run that is suspended. */
  check(): void;
  release(): void;
}

/** Each run makes a folder, and holds the lock if it then finds no other. No step can be left half done by a kill. */
export async function lockOutDir(outDir: string, signal?: AbortSignal): Promise<Lock> {
  const state = join(outDir, STATE_FOLDER);
  const host = digest(hostname());
  const runs = (): string[] => fs.readdirSync(state).filter((name) => name.startsWith("run-"));
  fs.mkdirSync(state, { recursive: true });
  for (;;) {
    for (const run of runs()) {
      const [, itsHost, pid] = run.split("-");
      const hasEnded = itsHost === host && !isProcess(Number(pid));
      if (!hasEnded && (await isBeating(join(state, run, HEARTBEAT), signal))) {
        const reason = `another batch (process ${pid}) is writing there; let it end, or choose another out-dir`;
        throw new PagewiseError("io", reason, { file: outDir });
      }
      remove(join(state, run));
    }
    const folder = join(state, `run-${host}-${process.pid}-${randomUUID().slice(0, 8)}`);
    fs.mkdirSync(folder);
    fs.writeFileSync(join(folder, HEARTBEAT), "");
    if (runs().length === 1) return hold(folder, outDir);
    remove(folder);
    await sleep(Math.random() * BEAT_MILLISECONDS);
  }
}

function hold(folder: string, outDir: string): Lock {
  const heartbeat = join(folder, HEARTBEAT);
  const timer = setInterval(() => fs.utimes(heartbeat, new Date(), new Date(), () => {}), BEAT_MILLISECONDS);
  return {
    folder,
    check() {
      if (!fs.existsSync(heartbeat)) throw new PagewiseError("io", "another batch has taken it over", { file: outDir });
    },
    release() {
      clearInterval(timer);
      remove(folder);
    },
  };
}

/** Looks for a change rather than at the age, as another machine's clock may be wrong. */
async function isBeating(heartbeat: string, signal?: AbortSignal): Promise<boolean> {
  const first = statOf(heartbeat)?.mtimeMs;
  for (let waited = 0; waited < SILENCE_MILLISECONDS; waited += BEAT_MILLISECONDS) {
    await sleep(BEAT_MILLISECONDS);
    signal?.throwIfAborted();
    const now = statOf(heartbeat)?.mtimeMs;
    if (now === undefined) return false;
    if (now !== first) return true;
  }
  return false;
}

function isProcess(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function remove(folder: string): void {
  // A queue's workers may be adding drafts even now, so the folder first leaves the path that they know.
  const doomed = `${folder}-ended`;
  if (fs.existsSync(folder)) fs.renameSync(folder, doomed);
  fs.rmSync(doomed, { recursive: true, force: true, maxRetries: 5 });
}
