// Runs in a process of its own, so that each library is timed cold and then warm, with its own memory.
import { readFileSync, writeFileSync } from "node:fs";
import type { Item, Measurement } from "../types.ts";
import { type Importer, LIBRARIES } from "./library-jobs.ts";

export interface Request {
  tool: string;
  job: string;
  items: readonly Item[];
  passes: number;
}

/** Writes a `Measurement` to `replyPath`, or nothing if the library is not installed. */
export async function drive(requestPath: string, replyPath: string, importPeer: Importer): Promise<void> {
  const { tool, job, items, passes }: Request = JSON.parse(readFileSync(requestPath, "utf8"));
  const secondsSince = (start: number): number => (performance.now() - start) / 1000;
  const loadStart = performance.now();
  const jobs = await LIBRARIES[tool](importPeer).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  });
  if (!jobs) return;
  const reply: Measurement = { loadSeconds: secondsSince(loadStart), passSeconds: [], peakMegabytes: 0, outputs: [] };
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    reply.outputs = [];
    for (const { path, query = "" } of items) {
      reply.outputs.push(await jobs[job](readFileSync(path), query).catch(() => null));
    }
    reply.passSeconds.push(secondsSince(start));
  }
  reply.peakMegabytes = process.resourceUsage().maxRSS / 1024;
  writeFileSync(replyPath, JSON.stringify(reply));
}
