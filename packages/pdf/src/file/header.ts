import { findWord, latin1 } from "./bytes.ts";

/** Junk such as mail or HTTP headers may precede the PDF's own. */
const HEADER_WINDOW = 8192;
/** The first object follows the header closely, after comments at most. */
const FIRST_OBJECT_WINDOW = 2048;

/** Where `%PDF-` stands near the start, or -1. */
export function findHeader(bytes: Uint8Array): number {
  return findWord(new Uint8Array(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEADER_WINDOW)), "%PDF-");
}

/** Whether the bytes are a PDF, rather than text or a filing that quotes or encloses one. */
export function looksLikePdf(bytes: Uint8Array): boolean {
  const at = findHeader(bytes);
  if (at === 0) return true;
  const start = Math.max(0, at);
  if (/<(?:SEC-DOCUMENT|SEC-HEADER|DOCUMENT|pre|code)\b/i.test(latin1(bytes, 0, start))) return false;
  // Even a file that has lost its header starts with comments and an object.
  const opening = latin1(bytes, start, Math.min(bytes.length, start + FIRST_OBJECT_WINDOW));
  return /^(?:%[^\r\n]*[\r\n]\s*)+\d+\s+\d+\s+obj/.test(opening);
}
