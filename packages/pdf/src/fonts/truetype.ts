import { latin1 } from "../file/bytes.ts";
import { MAC_GLYPH_NAMES } from "../pdfjs/font-programs.ts";

// Offsets are those of the OpenType specification. Reading past a table's end throws.

export interface CharacterMaps {
  /** By glyph, from the Unicode subtable. */
  codePoints: Map<number, number>;
  /** By code, from the symbol or Macintosh subtable. */
  glyphs: Map<number, number>;
}

type Visitor = (code: number, glyph: number) => void;

const UNICODE_PLATFORM = 0;
const WINDOWS_PLATFORM = 3;
const SYMBOL_ENCODING = 0;
/** Bounds the work on subtables whose ranges overlap. */
const MAX_CODES = 0x20000;
const MAX_SUBTABLES = 8;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function readTables(font: Uint8Array): Map<string, Uint8Array> {
  const view = viewOf(font);
  const tables = new Map<string, Uint8Array>();
  for (let i = 0, at = 12; i < view.getUint16(4); i++, at += 16) {
    const start = view.getUint32(at + 8);
    tables.set(latin1(font, at, at + 4), font.subarray(start, start + view.getUint32(at + 12)));
  }
  return tables;
}

export function readCharacterMaps(table: Uint8Array): CharacterMaps {
  const view = viewOf(table);
  const codePoints = new Map<number, number>();
  const glyphs = new Map<number, number>();
  for (let i = 0, at = 4; i < Math.min(view.getUint16(2), MAX_SUBTABLES); i++, at += 8) {
    const platform = view.getUint16(at);
    const isUnicode =
      platform === UNICODE_PLATFORM || (platform === WINDOWS_PLATFORM && view.getUint16(at + 2) !== SYMBOL_ENCODING);
    visitSubtable(viewOf(table.subarray(view.getUint32(at + 4))), (code, glyph) => {
      if (glyph === 0) return;
      if (!isUnicode) glyphs.set(code, glyph);
      else if (code >= 0x20 && code <= 0x10ffff && isPlainer(code, codePoints.get(glyph))) codePoints.set(glyph, code);
    });
  }
  return { codePoints, glyphs };
}

/** Of the characters that share a glyph the lowest is the usual one, except that radicals precede ideographs. */
function isPlainer(code: number, known: number | undefined): boolean {
  return known === undefined || (known >= 0x2e80 && known <= 0x2fdf && code >= 0x3400 && code <= 0x9fff);
}

function visitSubtable(view: DataView, visit: Visitor): void {
  const format = view.getUint16(0);
  if (format === 0) for (let code = 0; code < 256; code++) visit(code, view.getUint8(6 + code));
  else if (format === 4) visitSegments(view, visit);
  else if (format === 6) {
    for (let i = 0; i < view.getUint16(8); i++) visit(view.getUint16(6) + i, view.getUint16(10 + 2 * i));
  } else if (format === 12) visitGroups(view, visit);
}

function visitSegments(view: DataView, visit: Visitor): void {
  const stride = view.getUint16(6);
  let budget = MAX_CODES;
  for (let at = 14; at < 14 + stride; at += 2) {
    const last = Math.min(view.getUint16(at), 0xfffe);
    const first = view.getUint16(at + 2 + stride);
    const delta = view.getUint16(at + 2 + 2 * stride);
    const offsetAt = at + 2 + 3 * stride;
    const offset = view.getUint16(offsetAt);
    for (let code = first; code <= last && budget-- > 0; code++) {
      const base = offset === 0 ? code : view.getUint16(offsetAt + offset + 2 * (code - first));
      if (base !== 0) visit(code, (base + delta) & 0xffff);
    }
  }
}

function visitGroups(view: DataView, visit: Visitor): void {
  let budget = MAX_CODES;
  for (let i = 0, at = 16; i < view.getUint32(12); i++, at += 12) {
    const first = view.getUint32(at);
    const last = view.getUint32(at + 4);
    for (let code = first; code <= last && budget-- > 0; code++) visit(code, view.getUint32(at + 8) + code - first);
  }
}

/** The glyph names in a `post` table, by glyph. */
export function readPostNames(table: Uint8Array): readonly string[] {
  const view = viewOf(table);
  const version = view.getUint32(0);
  if (version === 0x10000) return MAC_GLYPH_NAMES;
  if (version !== 0x20000) return [];
  const count = view.getUint16(32);
  const names = [...MAC_GLYPH_NAMES];
  for (let at = 34 + 2 * count; at < table.length; at += table[at] + 1) {
    names.push(latin1(table, at + 1, Math.min(table.length, at + 1 + table[at])));
  }
  return Array.from({ length: count }, (_, glyph) => names[view.getUint16(34 + 2 * glyph)]);
}
