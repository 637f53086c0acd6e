import { Lexer } from "./lexer.ts";
import { asNumber, type PdfStream } from "./objects.ts";

/** Where each object of an object stream starts in its decoded `bytes`, by object number. */
export function objectOffsets(stream: PdfStream, bytes: Uint8Array): Map<number, number> {
  const count = asNumber(stream.dict.get("N")) ?? 0;
  const first = asNumber(stream.dict.get("First")) ?? 0;
  const lexer = new Lexer(bytes);
  const offsets = new Map<number, number>();
  for (let i = 0; i < count; i++) {
    const num = lexer.integer();
    const offset = lexer.integer();
    if (offset < 0) break;
    if (first + offset < bytes.length && first >= 0) offsets.set(num, Math.floor(first + offset));
  }
  return offsets;
}
