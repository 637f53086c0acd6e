import type { Box, Matrix } from "@pagewise/core";
import { Dict, Name, Ref, stringToPDFString } from "../pdfjs/index.ts";

/** A stream whose data has not been looked at. */
export class PdfStream {
  readonly dict: Dict;
  /** Where the data starts in the file. */
  readonly start: number;
  readonly ref: Ref;

  constructor(dict: Dict, start: number, ref: Ref) {
    this.dict = dict;
    this.start = start;
    this.ref = ref;
  }
}

// Any entry of a file may have the wrong type, so each is read through one of these.

export function asDict(value: unknown): Dict | undefined {
  return value instanceof Dict ? value : undefined;
}

export function asStream(value: unknown): PdfStream | undefined {
  return value instanceof PdfStream ? value : undefined;
}

export function asName(value: unknown): string | undefined {
  return value instanceof Name ? value.name : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** An array as it is, nothing as an empty one, and any other value as an array of one. */
export function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

/** The number of the object that a reference points to, or -1. */
export function objectNumber(value: unknown): number {
  return value instanceof Ref ? value.num : -1;
}

/** A text string, in any of its encodings, without control characters other than white space. */
export function asText(value: unknown): string | undefined {
  return typeof value === "string" ? stringToPDFString(value).replace(/[^\P{Cc}\t\n\r]/gu, "") : undefined;
}

export function numbersAt(dict: Dict, key: string): number[] {
  const values = asList(dict.getArray(key));
  return values.every(Number.isFinite) ? (values as number[]) : [];
}

/** A rectangle with its corners in order. */
export function boxAt(dict: Dict, key: string): Box | undefined {
  const [x1, y1, x2, y2] = numbersAt(dict, key);
  return y2 === undefined ? undefined : [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

export function matrixAt(dict: Dict, key: string): Matrix | undefined {
  const values = numbersAt(dict, key);
  return values.length === 6 ? (values as Matrix) : undefined;
}

/** Bounds the walk up a chain of parents that loops. */
const MAX_ANCESTORS = 64;

/** The nearest of a page or field and its parents that has `key`. */
export function holderOf(dict: Dict | undefined, key: string): Dict | undefined {
  let node = dict;
  for (let i = 0; node && i < MAX_ANCESTORS; i++) {
    if (node.has(key)) return node;
    node = asDict(node.get("Parent"));
  }
  return undefined;
}

export function inherited(dict: Dict, key: string): unknown {
  return holderOf(dict, key)?.get(key);
}
