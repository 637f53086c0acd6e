import { type Limits, limitError } from "@pagewise/core";
import { Dict, Ref, type Resolver } from "../pdfjs/index.ts";
import { hasWordAt, latin1 } from "./bytes.ts";
import {
  CLOSE_ARRAY,
  END,
  GREATER,
  KINDS,
  LESS,
  Lexer,
  LINE_FEED,
  NUMERIC,
  OPEN_ARRAY,
  OPEN_STRING,
  RETURN,
  SLASH,
} from "./lexer.ts";
import { PdfStream } from "./objects.ts";

const LETTER_R = 0x52;
/** Twice the objects that a file may have: a longer array counts as damage. */
const MAX_ITEMS = 2 ** 24;
const BLANK = 0x20;
const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
/** An object that meets one of these was cut short. */
const BOUNDARIES = new Set(["obj", "endobj", "stream", "endstream"]);

/** Reads pdf.js's dictionaries, names and references, several times faster than its own parser. */
export class Parser {
  readonly lexer: Lexer;
  /** Whether the last object ended before it was whole. */
  cutShort = false;
  /** The length of its longest string. */
  longestString = 0;
  decrypt: ((text: string) => string) | undefined = undefined;
  private readonly resolver: Resolver;
  private readonly limits: Limits;

  constructor(bytes: Uint8Array, resolver: Resolver, limits: Limits) {
    this.lexer = new Lexer(bytes);
    this.resolver = resolver;
    this.limits = limits;
  }

  valueAt(pos: number): unknown {
    this.lexer.pos = pos;
    this.cutShort = false;
    this.longestString = 0;
    return this.value(0);
  }

  /** Reads `NUM GEN obj`, if that is what stands at `pos`. */
  headerAt(pos: number): Ref | undefined {
    const { lexer } = this;
    lexer.pos = pos;
    const num = lexer.integer();
    const gen = lexer.integer();
    return gen >= 0 && lexer.accept("obj") ? new Ref(num | 0, gen | 0) : undefined;
  }

  /** The name that follows `key`, if that comes after `pos` before any string or the end of a dictionary. */
  nameNear(pos: number, key: string): string | undefined {
    const { lexer } = this;
    const { bytes } = lexer;
    for (let at = pos; at < bytes.length && bytes[at] !== GREATER && bytes[at] !== OPEN_STRING; at++) {
      if (bytes[at] !== SLASH || !hasWordAt(bytes, at + 1, key)) continue;
      lexer.pos = at + 1 + key.length;
      return lexer.peek() === SLASH ? lexer.name().name : undefined;
    }
    return undefined;
  }

  /** Reads what follows the header of `ref`. */
  body(ref: Ref): unknown {
    const { lexer } = this;
    const { bytes } = lexer;
    const value = this.valueAt(lexer.pos);
    if (!(value instanceof Dict && lexer.accept("stream"))) return value;
    let start = lexer.pos;
    while (bytes[start] === BLANK) start++;
    if (bytes[start] === RETURN) start++;
    if (bytes[start] === LINE_FEED) start++;
    return new PdfStream(value, start, ref);
  }

  private value(depth: number): unknown {
    if (depth > this.limits.nesting) throw limitError("nesting", this.limits, "an array or dictionary");
    const { lexer } = this;
    const byte = lexer.peek();
    if (byte === SLASH) return lexer.name();
    if (byte === END) return this.stop();
    if (KINDS[byte] === NUMERIC) return this.numberOrRef();
    if (byte === OPEN_ARRAY) return this.array(depth);
    if (byte === LESS && lexer.bytes[lexer.pos + 1] === LESS) return this.dict(depth);
    if (byte === LESS || byte === OPEN_STRING) return this.string(byte);
    return this.keyword();
  }

  private numberOrRef(): number | Ref {
    const { lexer } = this;
    const value = lexer.number();
    const { bytes, pos } = lexer;
    // Looking for the R without reading the number before it halves the cost of a list of widths.
    lexer.peek();
    const genStart = lexer.pos;
    while (lexer.pos < bytes.length && KINDS[bytes[lexer.pos]] === NUMERIC) lexer.pos++;
    const isRef = lexer.pos > genStart && lexer.peek() === LETTER_R && KINDS[bytes[lexer.pos + 1] ?? 0] >= NUMERIC;
    const end = isRef ? lexer.pos + 1 : pos;
    lexer.pos = genStart;
    const result = isRef ? new Ref(value | 0, lexer.number() | 0) : value;
    lexer.pos = end;
    return result;
  }

  private array(depth: number): unknown[] {
    const { lexer } = this;
    const items: unknown[] = [];
    lexer.pos++;
    while (!this.cutShort) {
      if (lexer.peek() === CLOSE_ARRAY) {
        lexer.pos++;
        break;
      }
      if (items.push(this.value(depth + 1)) > MAX_ITEMS) this.stop();
    }
    return items;
  }

  private dict(depth: number): Dict {
    const { lexer } = this;
    const dict = new Dict(this.resolver);
    lexer.pos += 2;
    while (!this.cutShort) {
      const byte = lexer.peek();
      if (byte === SLASH) {
        const key = lexer.name().name;
        const value = lexer.peek() === GREATER ? null : this.value(depth + 1);
        if (value !== null) dict.set(key, value);
      } else if (byte === GREATER && lexer.accept(">>")) break;
      else this.value(depth + 1);
    }
    return dict;
  }

  private string(opening: number): string {
    const { lexer } = this;
    lexer.textLength = 0;
    if (opening === LESS) lexer.hexString();
    else lexer.literalString();
    this.longestString = Math.max(this.longestString, lexer.textLength);
    const text = latin1(lexer.text, 0, lexer.textLength);
    return this.decrypt ? this.decrypt(text) : text;
  }

  private keyword(): boolean | null {
    const { lexer } = this;
    const start = lexer.pos;
    const word = lexer.word().name;
    if (BOUNDARIES.has(word)) {
      lexer.pos = start;
      return this.stop();
    }
    if (word === "") lexer.pos++;
    return CONSTANTS.get(word) ?? null;
  }

  private stop(): null {
    this.cutShort = true;
    return null;
  }
}
