import { firstWhere, IntList, PagewiseError, type SourceText, stringSource } from "@pagewise/core";

/** A byte order mark stays in the text, where it is blank, so that positions follow the bytes. */
const KEEP_BOM = { ignoreBOM: true };

/** Bytes that are UTF-8 are read as such, whatever they declare; others as a browser would read them. */
export async function decodeSource(bytes: Uint8Array): Promise<SourceText> {
  const text = new TextDecoder("utf-8", KEEP_BOM).decode(bytes);
  if (isMostlySound(text)) return withOffsets(text, bytes, "UTF-8");
  // Node's own TextDecoder reads Windows-1252 as Latin-1.
  const [{ getEncoding }, { TextDecoder: LegacyDecoder }] = await Promise.all([
    import("encoding-sniffer/sniffer"),
    import("@exodus/bytes/encoding.js"),
  ]);
  const declared = getEncoding(bytes);
  if (declared === "replacement") throw new PagewiseError("unsupported", "the file declares an obsolete encoding");
  const encoding = declared === "UTF-8" ? "windows-1252" : declared;
  return withOffsets(new LegacyDecoder(encoding, KEEP_BOM).decode(bytes), bytes, encoding);
}

/** A stray byte or a cut-off end spoils few characters of UTF-8; another encoding spoils nearly all. */
function isMostlySound(text: string): boolean {
  if (!text.includes("\ufffd")) return true;
  const nonAscii = text.replace(/[\t-~]+/g, "").replace(/\p{Cc}+/gu, "");
  return nonAscii.replaceAll("\ufffd", "").length * 2 > nonAscii.length;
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
  return variableWidthSource(text, bytes, encoding === "UTF-8" ? UTF_8 : DOUBLE_BYTE);
}

interface VariableWidth {
  /** The bytes of a UTF-16 unit. */
  widthOf(code: number): number;
  /** Whether an ASCII character's byte is never part of another character. */
  isLandmark(code: number): boolean;
}

const UTF_8: VariableWidth = {
  widthOf: (code) => (code < 0x800 || (code >= 0xd800 && code <= 0xdfff) ? 2 : 3),
  isLandmark: (code) => code < 0x80,
};

/** Shift JIS, GBK, Big5 and the like, where a letter or digit may be a character's second byte. */
const DOUBLE_BYTE: VariableWidth = {
  widthOf: (code) => (code < 0x80 ? 1 : 2),
  isLandmark: (code) => code < 0x30 || (code >= 0x3a && code <= 0x3f),
};

/**
 * Text and bytes keep step, but for stretches from a non-ASCII character to the next landmark. Only
 * the ends of those are noted, so a bad byte cannot shift the offsets after it.
 */
function variableWidthSource(text: string, bytes: Uint8Array, { widthOf, isLandmark }: VariableWidth): SourceText {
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
