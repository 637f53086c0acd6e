// pdf.js follows the chain of index sections, but would read each entry through its general parser, which a
// fresh process takes longer to compile than to run. These read the entries straight from the bytes.
import type { Dict } from "../pdfjs/index.ts";
import type { Lexer } from "./lexer.ts";

/** For an object in an object stream, `offset` is the number of that stream. */
export interface Entry {
  type: number;
  offset: number;
}

/** By object number. */
export type Entries = Map<number, Entry>;

export const FREE = 0;
export const PLAIN = 1;
export const CONTAINED = 2;

const LETTER_F = 0x66;
const LETTER_N = 0x6e;

/** Sections are read newest first, so the first entry for an object stands. */
function add(entries: Entries, num: number, type: number, offset: number): void {
  if (!entries.has(num)) entries.set(num, { type, offset });
}

/** Reads the subsections of a table, up to its trailer. */
export function readTableEntries(lexer: Lexer, entries: Entries): void {
  for (let first = lexer.integer(); first >= 0; first = lexer.integer()) readSubsection(lexer, first | 0, entries);
}

function readSubsection(lexer: Lexer, start: number, entries: Entries): void {
  const count = lexer.integer();
  for (let i = 0, first = start; i < count; i++) {
    const offset = lexer.integer();
    const generation = lexer.integer();
    const letter = lexer.peek();
    if (generation < 0 || (letter !== LETTER_F && letter !== LETTER_N)) throw new Error("an entry is malformed");
    lexer.pos++;
    // Some producers number the table from 1, though it opens with the free object 0.
    if (letter === LETTER_F && first === 1 && i === 0) first = 0;
    add(entries, first + i, letter === LETTER_F ? FREE : PLAIN, offset | 0);
  }
}

/** Reads the decoded rows of an index stream, whose three fields have these widths. */
export function readStreamEntries(rows: Uint8Array, dict: Dict, widths: readonly number[], entries: Entries): void {
  const [typeWidth, offsetWidth, lastWidth] = widths;
  const ranges = (dict.get("Index") ?? [0, dict.get("Size")]) as number[];
  const width = typeWidth + offsetWidth + lastWidth;
  for (let range = 0, at = 0; range < ranges.length; range += 2) {
    const first = ranges[range];
    const count = ranges[range + 1];
    if (!Number.isInteger(first + count + width) || at + count * width > rows.length)
      throw new Error("rows are missing");
    for (let i = 0; i < count; i++, at += width) {
      const type = typeWidth === 0 ? PLAIN : field(rows, at, typeWidth);
      if (type > CONTAINED) throw new Error("an entry is of no known type");
      add(entries, (first + i) | 0, type, field(rows, at + typeWidth, offsetWidth));
    }
  }
}

function field(bytes: Uint8Array, at: number, width: number): number {
  let value = 0;
  for (let i = 0; i < width; i++) value = (value << 8) | bytes[at + i];
  return value;
}
