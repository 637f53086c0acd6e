import { findWord } from "../file/bytes.ts";
import { KINDS, type Lexer, LINE_FEED, OPEN_STRING, RETURN, SLASH, SPACE } from "../file/lexer.ts";
import { asList, asName, asNumber } from "../file/objects.ts";
import type { Parser } from "../file/parser.ts";

const COMPONENTS: ReadonlyMap<string | undefined, number> = new Map([
  ["RGB", 3],
  ["DeviceRGB", 3],
  ["CMYK", 4],
  ["DeviceCMYK", 4],
]);
/** How many bytes after `EI` must look like operators for it to be the end. */
const LOOKAHEAD = 10;
const TAB = 0x09;

/** Moves `lexer` from just after `BI` to just after the image's `EI`, or returns false. `parser` reads the same bytes. */
export function skipInlineImage(lexer: Lexer, parser: Parser): boolean {
  const { bytes } = lexer;
  const entries = new Map<string, unknown>();
  while (lexer.peek() === SLASH) {
    const key = lexer.name().name;
    entries.set(key, parser.valueAt(lexer.pos));
    lexer.pos = parser.lexer.pos;
  }
  if (!lexer.accept("ID")) return true;
  const entry = (short: string, long: string): unknown => entries.get(short) ?? entries.get(long);
  const filter = asName(asList(entry("F", "Filter"))[0]);
  let from = lexer.pos + 1 + (filter === undefined ? leastLength(entry) : 0);
  if (from > bytes.length) from = lexer.pos;
  if (filter === "A85" || filter === "ASCII85Decode") from = findWord(bytes, "~", from);
  let end = from < 0 ? -1 : findWord(bytes, "EI", from);
  while (end >= 0 && !operatorsFollow(bytes, end + 2)) end = findWord(bytes, "EI", end + 1);
  lexer.pos = end < 0 ? bytes.length : end + 2;
  return end >= 0;
}

/** Raw samples may spell anything, so they are stepped over. */
function leastLength(entry: (short: string, long: string) => unknown): number {
  const components = COMPONENTS.get(asName(entry("CS", "ColorSpace"))) ?? 1;
  const rowBits = (asNumber(entry("W", "Width")) ?? 0) * (asNumber(entry("BPC", "BitsPerComponent")) ?? 1) * components;
  return Math.max(0, Math.ceil(rowBits / 8) * Math.floor(asNumber(entry("H", "Height")) ?? 0));
}

function operatorsFollow(bytes: Uint8Array, at: number): boolean {
  if (at < bytes.length && KINDS[bytes[at]] !== SPACE && bytes[at] !== SLASH) return false;
  for (const byte of bytes.subarray(at, at + LOOKAHEAD)) {
    const isControl = byte < 0x20 && byte !== LINE_FEED && byte !== RETURN && byte !== TAB;
    if (isControl || byte > 0x7e) return false;
    // Binary strings may follow.
    if (byte === OPEN_STRING) return true;
  }
  return true;
}
