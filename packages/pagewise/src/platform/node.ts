import { constants } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { gunzipSync, constants as zlib } from "node:zlib";
import { type Limits, limitError, messageOf, PagewiseError } from "@pagewise/core";
import type { Gunzipped } from "../source.ts";
import type { Pool, PoolSetup } from "../workers/protocol.ts";
import { ioError } from "./io-error.ts";

export async function readInput(path: string | URL, limits: Limits): Promise<Uint8Array> {
  try {
    const stats = statSync(path);
    // A pipe or device has no size and may never end, so it is read to one byte past the limit at most.
    const end = Math.min(Math.floor(limits.inputBytes), constants.MAX_LENGTH);
    if (!stats.isFile()) return Buffer.concat(await createReadStream(path, { end }).toArray());
    if (stats.size <= limits.inputBytes) return readFileSync(path);
  } catch (cause) {
    throw ioError("read it", cause);
  }
  throw limitError("inputBytes", limits, "the file");
}

export async function gunzip(bytes: Uint8Array, limits: Limits, whole = true): Promise<Gunzipped> {
  const maxOutputLength = Math.min(limits.gunzippedBytes, constants.MAX_LENGTH);
  const finishFlush = whole ? zlib.Z_FINISH : zlib.Z_SYNC_FLUSH;
  try {
    return { bytes: gunzipSync(bytes, { maxOutputLength, chunkSize: 2 ** 18, finishFlush }), whole };
  } catch (cause) {
    if (cause instanceof RangeError) throw limitError("gunzippedBytes", limits, "its uncompressed size");
    if (whole && (cause as NodeJS.ErrnoException).code === "Z_BUF_ERROR") return gunzip(bytes, limits, false);
    throw new PagewiseError("damaged", `its gzip data is damaged: ${messageOf(cause)}`, { cause });
  }
}

export async function importModule(specifier: string): Promise<{ default?: unknown }> {
  const { resolveModule } = await import("./resolve-module.ts");
  return import(resolveModule(specifier));
}

/** Lets timers, signals and messages from workers through. */
export function nextTurn(): Promise<void> {
  return new Promise(setImmediate);
}

export async function startPool(setup: PoolSetup, workers: number | "auto"): Promise<Pool | undefined> {
  return (await import("../workers/pool.ts")).createPool(setup, workers);
}

/** Several times quicker than `TextEncoder` on long text. */
export function utf8(text: string): Uint8Array {
  return Buffer.from(text);
}
