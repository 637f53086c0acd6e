import { type Limits, limitError } from "@pagewise/core";
import {
  CLOSE_ARRAY,
  KINDS,
  LESS,
  Lexer,
  NUMERIC,
  OPEN_ARRAY,
  OPEN_STRING,
  PERCENT,
  REGULAR,
  SLASH,
  SPACE,
} from "../file/lexer.ts";
import { Transform } from "./graphics-state.ts";
import { END_OF_CONTENT } from "./operators.ts";

/** Only the last few operands matter, so their places go round a ring. */
const RING = 16;
const LONGEST_OPERATOR = 3;
const UNKNOWN_OPERATOR = -1;
/** Room for a rectangle's corners, the first one twice. */
const MOST_VALUES = 10;
const NULL_KEYWORD_START = 0x6e;

/**
 * Reads a content stream one operator at a time. Numbers and names are only located, and parsed
 * if the operator wants them: a path that is skipped costs one look at each byte.
 */
export class ContentScanner {
  readonly lexer: Lexer = new Lexer(new Uint8Array());
  operandCount = 0;
  /** Where the operator's dictionary starts, or -1. */
  dictStart = -1;
  /** The operator's strings lie one after another in the lexer's text. */
  stringCount = 0;
  stringEnds: number[] = [0];
  /** The sum of the TJ numbers ahead of each string, and after the last. */
  gaps: number[] = [Number.NaN];
  /** Set by `readNumbers`. */
  readonly values: Float64Array = new Float64Array(MOST_VALUES);
  /** Set by `readMatrix`. */
  readonly matrix: Transform = new Transform();
  private readonly starts = new Int32Array(RING);
  private readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  next(): number {
    const { lexer, starts } = this;
    const { bytes } = lexer;
    const end = bytes.length;
    let { pos } = lexer;
    let count = 0;
    this.startStrings();
    this.dictStart = -1;
    while (pos < end) {
      const byte = bytes[pos];
      const kind = KINDS[byte];
      if (kind === SPACE) pos++;
      else if (kind === NUMERIC) {
        starts[count++ & (RING - 1)] = pos++;
        while (pos < end && KINDS[bytes[pos]] === NUMERIC) pos++;
      } else if (kind === REGULAR) {
        const start = pos++;
        let operator = byte;
        while (pos < end && KINDS[bytes[pos]] === REGULAR) operator = ((operator & 0xffff) << 8) | bytes[pos++];
        const isLong = pos - start > LONGEST_OPERATOR;
        // Within a dictionary, true, false and null are operands.
        const mayBeOperand = byte === NULL_KEYWORD_START || this.dictStart >= 0;
        if (isLong && mayBeOperand) continue;
        lexer.pos = pos;
        this.operandCount = count;
        return isLong ? UNKNOWN_OPERATOR : operator;
      } else if (byte === SLASH) {
        starts[count++ & (RING - 1)] = pos++;
        while (pos < end && KINDS[bytes[pos]] <= NUMERIC) pos++;
      } else {
        lexer.pos = pos;
        this.readDelimited(byte);
        pos = lexer.pos;
      }
    }
    lexer.pos = end;
    return END_OF_CONTENT;
  }

  /** Reads the last `count` operands into `values`, with 0 for any that are missing. */
  readNumbers(count: number): void {
    const { lexer, starts, values } = this;
    const { pos } = lexer;
    for (let i = 0, operand = this.operandCount - count; i < count; i++, operand++) {
      lexer.pos = starts[operand & (RING - 1)];
      values[i] = operand < 0 ? 0 : lexer.number();
    }
    lexer.pos = pos;
  }

  lastNumber(): number {
    this.readNumbers(1);
    return this.values[0];
  }

  /** The operand `back` places before the last, or "" if it is no name. */
  name(back: number): string {
    if (back >= Math.min(this.operandCount, RING)) return "";
    const { lexer } = this;
    const { pos } = lexer;
    lexer.pos = this.starts[(this.operandCount - 1 - back) & (RING - 1)];
    const name = lexer.bytes[lexer.pos] === SLASH ? lexer.name().name : "";
    lexer.pos = pos;
    return name;
  }

  /** Reads the operands into `matrix`, if there are enough. */
  readMatrix(): boolean {
    if (this.operandCount < 6) return false;
    const { values } = this;
    this.readNumbers(6);
    this.matrix.set(values[0], values[1], values[2], values[3], values[4], values[5]);
    return true;
  }

  private readDelimited(byte: number): void {
    const { lexer } = this;
    if (byte === LESS && lexer.bytes[lexer.pos + 1] === LESS) {
      if (this.dictStart < 0) this.dictStart = lexer.pos;
      lexer.pos += 2;
    } else if (byte === OPEN_STRING || byte === LESS) {
      this.startStrings();
      this.readString(byte);
    } else if (byte === OPEN_ARRAY) this.readArray();
    else {
      if (byte !== PERCENT) lexer.pos++;
      lexer.peek();
    }
  }

  /** Stops at anything but strings and numbers, so that a lost bracket loses nothing more. */
  private readArray(): void {
    const { lexer, gaps } = this;
    lexer.pos++;
    if (this.dictStart >= 0) return;
    this.startStrings();
    for (;;) {
      const byte = lexer.peek();
      if (byte === OPEN_STRING || byte === LESS) this.readString(byte);
      else if (byte >= 0 && KINDS[byte] === NUMERIC) gaps[this.stringCount] += lexer.number();
      else {
        if (byte === CLOSE_ARRAY) lexer.pos++;
        // Some producers set the spacing in the midst of an array.
        else if (lexer.accept("Tc") || lexer.accept("Tw")) continue;
        return;
      }
    }
  }

  private startStrings(): void {
    this.lexer.textLength = 0;
    this.stringCount = 0;
    this.gaps[0] = 0;
  }

  private readString(opening: number): void {
    const { lexer } = this;
    if (opening === LESS) lexer.hexString();
    else lexer.literalString();
    if (this.stringCount > this.limits.glyphsPerPage) throw limitError("glyphsPerPage", this.limits, "a page's text");
    this.stringEnds[this.stringCount++] = lexer.textLength;
    this.gaps[this.stringCount] = 0;
  }
}
