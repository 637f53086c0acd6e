import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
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
  try {
    return gunzipSync(bytes, { maxOutputLength: limits.gunzippedBytes, chunkSize: 2 ** 18 });
  } catch (cause) {
    if (cause instanceof RangeError) throw limitError("gunzippedBytes", limits, "its uncompressed size");
    throw new PagewiseError("damaged", `its gzip data is damaged: ${messageOf(cause)}`, { cause });
  }
}

/** The `file:` URL of a path or a package as the user means it: from the working directory. */
export function resolveModule(specifier: string): string {
  if (specifier.startsWith("file:")) return specifier;
  if (existsSync(specifier) && statSync(specifier).isFile()) return pathToFileURL(specifier).href;
  try {
    return pathToFileURL(createRequire(resolve("package.json")).resolve(specifier)).href;
  } catch (cause) {
    // Node's message goes on with a stack of requiring modules.
    throw new Error(messageOf(cause).split("\n")[0], { cause });
  }
}

export function importModule(specifier: string): Promise<{ default?: unknown }> {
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
