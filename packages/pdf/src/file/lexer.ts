import { Name } from "../pdfjs/index.ts";
import { hasWordAt, latin1 } from "./bytes.ts";

// The kinds of byte. Those up to NUMERIC may be part of a name or keyword.
export const REGULAR = 0;
export const NUMERIC = 1;
export const SPACE = 2;
const DELIMITER = 3;

export const KINDS: Uint8Array = new Uint8Array(256);
for (const char of "0123456789+-.") KINDS[char.charCodeAt(0)] = NUMERIC;
for (const char of "\0\t\n\f\r ") KINDS[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") KINDS[char.charCodeAt(0)] = DELIMITER;

export const END = -1;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const PERCENT = 0x25;
export const OPEN_STRING = 0x28;
export const SLASH = 0x2f;
export const LESS = 0x3c;
export const GREATER = 0x3e;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
const CLOSE_STRING = 0x29;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const BACKSLASH = 0x5c;

const HEX_DIGITS = new Int8Array(256).fill(-1);
for (let digit = 0; digit < 16; digit++) {
  HEX_DIGITS["0123456789abcdef".charCodeAt(digit)] = digit;
  HEX_DIGITS["0123456789ABCDEF".charCodeAt(digit)] = digit;
}

/** Decimals past the ninth move nothing on a page, and would overflow an integer. */
const FINEST_SCALE = 1e9;

const ESCAPES: Readonly<Record<number, number>> = { 110: 0x0a, 114: 0x0d, 116: 0x09, 98: 0x08, 102: 0x0c };

/** Recent names by a hash of their bytes, so that most cost no new string. Its size is fixed. */
const NAME_SLOTS = 4096;
const recentNames: Name[] = new Array(NAME_SLOTS).fill(new Name(""));

/** The tokens that objects, content streams and CMaps share, read straight from the bytes. */
export class Lexer {
  bytes: Uint8Array;
  pos: number;
  /** Strings are decoded onto the end of this buffer, which the caller empties by setting `textLength`. */
  text: Uint8Array;
  textLength = 0;

  constructor(bytes: Uint8Array, pos = 0) {
    this.bytes = bytes;
    this.pos = pos;
    this.text = new Uint8Array(64);
  }

  /** Moves past white space and comments, and returns the byte there, or END. */
  peek(): number {
    const { bytes } = this;
    let { pos } = this;
    let next = END;
    for (let inComment = false; pos < bytes.length; pos++) {
      const byte = bytes[pos];
      const endsLine = byte === LINE_FEED || byte === RETURN;
      inComment = byte === PERCENT || (inComment && !endsLine);
      if (KINDS[byte] === SPACE || inComment) continue;
      next = byte;
      break;
    }
    this.pos = pos;
    return next;
  }

  /** Moves past `word` if it comes next. */
  accept(word: string): boolean {
    this.peek();
    if (!hasWordAt(this.bytes, this.pos, word)) return false;
    this.pos += word.length;
    return true;
  }

  /** The unsigned integer that comes next, or -1. */
  integer(): number {
    const byte = this.peek();
    return byte >= ZERO && byte <= ZERO + 9 ? this.number() : -1;
  }

  /** Doubled signs count once, and digits after a second point or sign not at all. */
  number(): number {
    const { bytes } = this;
    const end = bytes.length;
    let { pos } = this;
    const sign = bytes[pos] === MINUS ? -1 : 1;
    let byte = bytes[pos];
    while (byte === MINUS || byte === PLUS) byte = ++pos < end ? bytes[pos] : END;
    // Starting from -0 has V8 use doubles at once, and not after the first long number overflows an integer.
    let whole = -0;
    for (; (byte - ZERO) >>> 0 <= 9; byte = ++pos < end ? bytes[pos] : END) whole = whole * 10 + (byte - ZERO);
    let fraction = 0;
    let scale = 1;
    if (byte === POINT) {
      for (byte = ++pos < end ? bytes[pos] : END; (byte - ZERO) >>> 0 <= 9; byte = ++pos < end ? bytes[pos] : END) {
        if (scale === FINEST_SCALE) continue;
        fraction = (Math.imul(fraction, 10) + byte - ZERO) | 0;
        scale = Math.imul(scale, 10);
      }
    }
    this.pos = pos;
    if (byte >= PLUS && byte <= POINT) this.skipNumeric();
    return (sign * (whole * scale + fraction)) / scale + 0;
  }

  private skipNumeric(): void {
    while (this.pos < this.bytes.length && KINDS[this.bytes[this.pos]] === NUMERIC) this.pos++;
  }

  /** Reads from a slash. */
  name(): Name {
    this.pos++;
    return this.word();
  }

  /** Reads up to the next space or delimiter. */
  word(): Name {
    const { bytes, pos: start } = this;
    let end = start;
    let hash = 0;
    for (; end < bytes.length && KINDS[bytes[end]] <= NUMERIC; end++) hash = (Math.imul(hash, 31) + bytes[end]) | 0;
    this.pos = end;
    const slot = hash & (NAME_SLOTS - 1);
    const recent = recentNames[slot];
    if (recent.name.length === end - start && hasWordAt(bytes, start, recent.name)) return recent;
    const spelling = latin1(bytes, start, end);
    if (spelling.includes("#")) return new Name(unescapeName(spelling));
    recentNames[slot] = new Name(spelling);
    return recentNames[slot];
  }

  /** Reads from an opening parenthesis onto `text`. */
  literalString(): void {
    const { bytes } = this;
    let { text, textLength: length } = this;
    let pos = this.pos + 1;
    let depth = 1;
    while (pos < bytes.length) {
      let byte = bytes[pos++];
      depth += byte === CLOSE_STRING ? -1 : byte === OPEN_STRING ? 1 : 0;
      if (depth === 0) break;
      if (byte === BACKSLASH) {
        this.pos = pos;
        byte = this.escape();
        pos = this.pos;
        if (byte === END) continue;
      }
      if (length === text.length) text = this.growText();
      text[length++] = byte;
    }
    this.pos = pos;
    this.textLength = length;
  }

  /** Reads from an opening angle bracket onto `text`. */
  hexString(): void {
    const { bytes } = this;
    let { text, textLength: length } = this;
    let pos = this.pos + 1;
    let startsByte = true;
    while (pos < bytes.length) {
      const byte = bytes[pos++];
      const digit = HEX_DIGITS[byte];
      if (byte === GREATER) break;
      if (digit < 0) continue;
      if (startsByte) {
        if (length === text.length) text = this.growText();
        text[length++] = digit << 4;
      } else text[length - 1] |= digit;
      startsByte = !startsByte;
    }
    this.pos = pos;
    this.textLength = length;
  }

  /** The byte that follows a backslash, or END where a line only goes on. */
  private escape(): number {
    const { bytes } = this;
    if (this.pos === bytes.length) return END;
    const byte = bytes[this.pos++];
    if (byte === RETURN && bytes[this.pos] === LINE_FEED) this.pos++;
    if (byte === RETURN || byte === LINE_FEED) return END;
    if (!isOctal(byte)) return ESCAPES[byte] ?? byte;
    let value = byte - ZERO;
    for (let i = 1; i < 3 && isOctal(bytes[this.pos]); i++) value = value * 8 + bytes[this.pos++] - ZERO;
    return value & 0xff;
  }

  private growText(): Uint8Array {
    const larger = new Uint8Array(4 * this.text.length);
    larger.set(this.text);
    this.text = larger;
    return larger;
  }
}

function isOctal(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 7;
}

function unescapeName(spelling: string): string {
  return spelling.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}
