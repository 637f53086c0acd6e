import { utf8 } from "#platform";

const BLOCK_BYTES = 2 ** 16;

/** The pieces in UTF-8, the small ones gathered into blocks that are worth a write each. */
export async function* inBlocks(pieces: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  let block = new Uint8Array(BLOCK_BYTES);
  let length = 0;
  try {
    for await (const piece of pieces) {
      const bytes = typeof piece === "string" ? utf8(piece) : piece;
      if (length > 0 && length + bytes.length > BLOCK_BYTES) {
        const full = block.subarray(0, length);
        block = new Uint8Array(BLOCK_BYTES);
        length = 0;
        yield full;
      }
      if (bytes.length > BLOCK_BYTES) yield bytes;
      else {
        block.set(bytes, length);
        length += bytes.length;
      }
    }
  } finally {
    // The pages before a failure are given too.
    if (length > 0) yield block.subarray(0, length);
  }
}
