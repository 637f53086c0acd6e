import { firstWhere, IntList, type SourceText, stringSource } from "@pagewise/core";

/** A byte order mark stays in the text, where it is blank, so that positions follow the bytes. */
const KEEP_BOM = { ignoreBOM: true };

/** Valid UTF-8 is read as such, whatever it declares; other bytes as a browser would read them. */
export async function decodeSource(bytes: Uint8Array): Promise<SourceText> {
  const text = validUtf8(bytes);
  if (text !== undefined) return withOffsets(text, bytes, "UTF-8");
  // Node's own TextDecoder reads Windows-1252 as Latin-1.
  const [{ getEncoding }, { TextDecoder }] = await Promise.all([
    import("encoding-sniffer/sniffer"),
    import("@exodus/bytes/encoding.js"),
  ]);
  const sniffed = getEncoding(bytes);
  const encoding = sniffed === "replacement" ? "windows-1252" : sniffed;
  return withOffsets(new TextDecoder(encoding, KEEP_BOM).decode(bytes), bytes, encoding);
}

function validUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { ...KEEP_BOM, fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function withOffsets(text: string, bytes: Uint8Array, encoding: string): SourceText {
  if (text.length === bytes.length) return stringSource(text);
  if (encoding.startsWith("UTF-16")) {
    return {
      text,
      offsetOf: (position) => Math.min(position * 2, bytes.length),
      positionOf: (offset) => Math.ceil(offset / 2),
    };
  }
  return variableWidthSource(text, bytes, encoding === "UTF-8" ? utf8Width : (code) => (code < 0x80 ? 1 : 2));
}

function utf8Width(code: number): number {
  if (code < 0x800) return code < 0x80 ? 1 : 2;
  return code >= 0xd800 && code <= 0xdfff ? 2 : 3;
}

/** Spaces, brackets and the like are never part of another character, in any multi-byte encoding. */
function isLandmark(code: number): boolean {
  return code < 0x30 || (code >= 0x3a && code <= 0x3f);
}

/**
 * Text and bytes keep step, but for stretches from a non-ASCII character to the next landmark. Only
 * the ends of those are noted, so a bad byte cannot shift the offsets after it.
 */
function variableWidthSource(text: string, bytes: Uint8Array, widthOf: (code: number) => number): SourceText {
  const starts = new IntList();
  const ends = new IntList();
  const endOffsets = new IntList();
  const nonAscii = /[^\0-\x7f]/g;
  for (let shift = 0; nonAscii.test(text); ) {
    let position = nonAscii.lastIndex - 1;
    let offset = position + shift;
    starts.push(position);
    while (position < text.length && !isLandmark(text.charCodeAt(position))) position++;
    while (offset < bytes.length && !isLandmark(bytes[offset])) offset++;
    ends.push(position);
    endOffsets.push(offset);
    shift = offset - position;
    nonAscii.lastIndex = position;
  }

  function offsetOf(position: number): number {
    const next = firstWhere(ends.length, (stretch) => ends.values[stretch] > position);
    const shift = next === 0 ? 0 : endOffsets.values[next - 1] - ends.values[next - 1];
    if (next === ends.length || position <= starts.values[next]) return position + shift;
    let offset = starts.values[next] + shift;
    for (let i = starts.values[next]; i < position; i++) offset += widthOf(text.charCodeAt(i));
    return Math.min(offset, endOffsets.values[next]);
  }

  return { text, offsetOf, positionOf: (offset) => firstWhere(text.length, (at) => offsetOf(at) >= offset) };
}
