import { constants } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { type Limits, limitError, messageOf, PagewiseError } from "@pagewise/core";
import type { Pool, PoolSetup } from "../workers/protocol.ts";
import { ioError } from "./io-error.ts";

export function readInput(path: string | URL, limits: Limits): Uint8Array {
  try {
    if (statSync(path).size <= limits.inputBytes) return readFileSync(path);
  } catch (cause) {
    throw ioError("read it", cause);
  }
  throw limitError("inputBytes", limits, "the file");
}

export async function gunzip(bytes: Uint8Array, limits: Limits): Promise<Uint8Array> {
  const maxOutputLength = Math.min(limits.gunzippedBytes, constants.MAX_LENGTH);
  try {
    return gunzipSync(bytes, { maxOutputLength, chunkSize: 2 ** 18 });
  } catch (cause) {
    if (cause instanceof RangeError) throw limitError("gunzippedBytes", limits, "its uncompressed size");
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
