import { brotliDecompressSync, inflateSync } from "node:zlib";

/** Roughly how well page content compresses: one output chunk then holds most streams. */
const USUAL_RATIO = 8;
const MIN_CHUNK = 1024;
const MAX_CHUNK = 2 ** 20;

/** Decodes a sound stream. It gives `damaged` for any other, which is left to the slower, forgiving decoder. */
export function decompress(
  format: "flate" | "brotli",
  data: Uint8Array,
  maxOutputLength: number,
): Uint8Array | "damaged" | "too-large" {
  const chunkSize = Math.min(MAX_CHUNK, MIN_CHUNK + data.length * USUAL_RATIO);
  try {
    const output = (format === "flate" ? inflateSync : brotliDecompressSync)(data, { chunkSize, maxOutputLength });
    // A plain view keeps the scanners monomorphic.
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? "too-large" : "damaged";
  }
}
