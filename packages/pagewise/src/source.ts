import { type Context, type Limits, limitError, PagewiseError, type Source } from "@pagewise/core";
import { gunzip, readInput } from "#platform";
import type { Input } from "./options.ts";

export interface Gunzipped {
  bytes: Uint8Array;
  /** False if the compressed data stops short. */
  whole: boolean;
}

export function nameOf(input: Input): string {
  return typeof input === "string" || input instanceof URL ? String(input) : "<bytes>";
}

/** The input's bytes, gunzipped if they are compressed. */
export async function loadSource(input: Input, name: string, { limits, report }: Context): Promise<Source> {
  const bytes = await bytesOf(input, limits);
  if (bytes.length > limits.inputBytes) throw limitError("inputBytes", limits, "the file");
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return { name, bytes };
  const content = await gunzip(bytes, limits);
  if (!content.whole) {
    const message = "its gzip data is cut short";
    if (content.bytes.length === 0) throw new PagewiseError("damaged", message);
    report({ severity: "loss", code: "truncated-file", message });
  }
  return { name, bytes: content.bytes };
}

async function bytesOf(input: Input | ArrayBufferView, limits: Limits): Promise<Uint8Array> {
  if (typeof input === "string" || input instanceof URL) return readInput(input, limits);
  if (input instanceof Uint8Array) return input;
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new PagewiseError("usage", "the input must be a path, a file: URL, a Uint8Array or an ArrayBuffer");
}
