import { Dict, type Ref } from "../pdfjs/index.ts";
import { findLastWord, findWord, hasWordAt } from "./bytes.ts";
import { KINDS, NUMERIC, SPACE } from "./lexer.ts";
import { asName, asNumber, PdfStream } from "./objects.ts";
import type { Parser } from "./parser.ts";

export interface FoundObject {
  ref: Ref;
  offset: number;
  cutShort: boolean;
  /** Set if the object is a stream of further objects. */
  container: PdfStream | undefined;
}

/** What a search of the whole file finds, in file order. */
export interface Scan {
  objects: FoundObject[];
  trailers: Dict[];
  /** The file stops among its objects, ahead of the index that should follow them. */
  truncated: boolean;
}

/** Finds objects by their headers, for a file whose index is missing or wrong. */
export function scanFile(parser: Parser): Scan {
  const { bytes } = parser.lexer;
  const objects: FoundObject[] = [];
  const trailers: { at: number; dict: Dict }[] = [];
  let endsWithIndex = false;
  let pos = 0;
  for (let at = findWord(bytes, "obj"); at >= 0; at = findWord(bytes, "obj", Math.max(pos, at + 1))) {
    const offset = headerStart(bytes, at);
    const ref = offset < 0 ? undefined : parser.headerAt(offset);
    if (!ref) continue;
    const value = parseQuietly(parser, at, () => parser.body(ref));
    const stream = value instanceof PdfStream ? value : undefined;
    const type = asName(stream?.dict.getRaw("Type"));
    objects.push({ ref, offset, cutShort: parser.cutShort, container: type === "ObjStm" ? stream : undefined });
    endsWithIndex = type === "XRef";
    if (stream && endsWithIndex) trailers.push({ at, dict: stream.dict });
    // An attached PDF has objects of its own, which must not be taken for the file's.
    pos = stream ? (declaredEnd(parser, stream, asNumber(stream.dict.getRaw("Length"))) ?? stream.start) : at;
  }
  for (let at = findWord(bytes, "trailer"); at >= 0; at = findWord(bytes, "trailer", at + 1)) {
    const dict = parseQuietly(parser, at, () => parser.valueAt(at + "trailer".length));
    if (dict instanceof Dict) trailers.push({ at, dict });
  }
  const lastIndex = Math.max(findLastWord(bytes, "xref"), ...trailers.slice(-1).map(({ at }) => at));
  return {
    objects,
    trailers: trailers.sort((a, b) => a.at - b.at).map(({ dict }) => dict),
    truncated: !endsWithIndex && lastIndex < (objects.at(-1)?.offset ?? 0),
  };
}

/** Where a stream's data ends, if `endstream` stands where its length says. */
export function declaredEnd(parser: Parser, stream: PdfStream, length: number | undefined): number | undefined {
  if (length === undefined || length < 0 || !Number.isInteger(length)) return undefined;
  const { lexer } = parser;
  lexer.pos = stream.start + length;
  return lexer.accept("endstream") ? stream.start + length : undefined;
}

/** How far the scan reads into one object: a string that never closes must not make it quadratic. */
const MAX_LOOKAHEAD = 4096;

/** An object that is past a limit is refused when it is used, not when it is found. */
function parseQuietly(parser: Parser, at: number, parse: () => unknown): unknown {
  const { lexer } = parser;
  const { bytes } = lexer;
  const end = at + MAX_LOOKAHEAD;
  lexer.bytes = bytes.subarray(0, end);
  try {
    return parse();
  } catch {
    return undefined;
  } finally {
    if (lexer.pos >= end) parser.cutShort = false;
    lexer.bytes = bytes;
  }
}

/** The start of the two numbers ahead of the `obj` at `at`, or -1. */
function headerStart(bytes: Uint8Array, at: number): number {
  if (hasWordAt(bytes, at - "end".length, "end")) return -1;
  let pos = at;
  for (let numbers = 0; numbers < 2; numbers++) {
    while (pos > 0 && KINDS[bytes[pos - 1]] === SPACE) pos--;
    const end = pos;
    while (pos > 0 && KINDS[bytes[pos - 1]] === NUMERIC) pos--;
    if (pos === end) return -1;
  }
  return pos;
}
