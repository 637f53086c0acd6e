import { findWord, latin1 } from "../file/bytes.ts";
import { attempt } from "../on-demand.ts";
import { cffNames, type1Names } from "../pdfjs/font-programs.ts";
import { readCharacterMaps, readPostNames, readTables } from "./truetype.ts";

/** What a font program says about its glyphs, each part only where the format has it. */
export interface ProgramText {
  /** The glyph name of a one-byte code, in the built-in encoding. */
  nameOfCode?(code: number): string | undefined;
  glyphOfCode?(code: number): number | undefined;
  nameOfGlyph?(glyph: number): string | undefined;
  codePointOfGlyph?(glyph: number): number | undefined;
}

const SFNT_TAGS = ["\0\x01\0\0", "true", "OTTO"];
const CFF_VERSION = 1;
/** Symbol fonts keep their one-byte codes in the private use area. */
const SYMBOL_BASE = 0xf000;

/** Tells the format by the bytes, as files often declare the wrong one. */
export function readProgram(bytes: Uint8Array): ProgramText {
  if (SFNT_TAGS.includes(latin1(bytes, 0, 4))) return readSfnt(bytes);
  if (bytes[0] === CFF_VERSION) return readCff(bytes);
  const headerEnd = findWord(bytes, "eexec");
  const header = bytes.subarray(0, headerEnd < 0 ? undefined : headerEnd);
  const names = type1Names(header.subarray(Math.max(0, findWord(header, "/Encoding"))));
  return { nameOfCode: (code) => names[code] };
}

function readCff(bytes: Uint8Array): ProgramText {
  const { byCode, byGlyph } = cffNames(bytes);
  return { nameOfCode: (code) => byCode[code], nameOfGlyph: (glyph) => byGlyph[glyph] };
}

function readSfnt(bytes: Uint8Array): ProgramText {
  const tables = readTables(bytes);
  const read = <T>(tag: string, reader: (table: Uint8Array) => T): T | undefined => {
    const table = tables.get(tag);
    return table && attempt(() => reader(table));
  };
  const maps = read("cmap", readCharacterMaps);
  const names = read("post", readPostNames);
  return {
    glyphOfCode: (code) => maps?.glyphs.get(SYMBOL_BASE + code) ?? maps?.glyphs.get(code),
    codePointOfGlyph: (glyph) => maps?.codePoints.get(glyph),
    nameOfGlyph: (glyph) => names?.[glyph],
    ...read("CFF ", readCff),
  };
}
