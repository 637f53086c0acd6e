import { isPagewiseError, type Limits, limitError, messageOf, PagewiseError } from "@pagewise/core";
import type { Gunzipped } from "../source.ts";
import type { Pool } from "../workers/protocol.ts";

export function readInput(): Uint8Array {
  throw new PagewiseError("usage", "a browser cannot open paths; pass the file's bytes");
}

export async function gunzip(bytes: Uint8Array, limits: Limits): Promise<Gunzipped> {
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > limits.gunzippedBytes) throw limitError("gunzippedBytes", limits, "its uncompressed size");
      next.enqueue(chunk);
    },
  });
  const chunks: Uint8Array[] = [];
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter);
    await stream.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  } catch (cause) {
    if (isPagewiseError(cause)) throw cause;
    throw new PagewiseError("damaged", `its gzip data is damaged: ${messageOf(cause)}`, { cause });
  }
  return { bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()), whole: true };
}

export async function importModule(): Promise<{ default?: unknown }> {
  throw new Error("in a browser, import the plugin yourself and pass the object");
}

export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** There is no pool in a browser: all pages are read on the calling thread. */
export async function startPool(): Promise<Pool | undefined> {
  return undefined;
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
