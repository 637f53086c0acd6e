import { PagewiseError } from "./errors.ts";

/** Bounds on one input, each well above real files. */
export interface Limits {
  /** The size of a file. */
  inputBytes: number;
  /** The size of a gzip file's content. */
  gunzippedBytes: number;
  /** The size of one HTML or text document. */
  markupBytes: number;
  /** The size of one decoded PDF stream, and of all that one page runs. */
  decodedBytes: number;
  /** The depth of PDF arrays, dictionaries and trees. */
  nesting: number;
  glyphsPerPage: number;
  /** The depth of form XObjects within each other. */
  formDepth: number;
}

const MEBIBYTE = 2 ** 20;

export const DEFAULT_LIMITS: Readonly<Limits> = Object.freeze({
  inputBytes: 2047 * MEBIBYTE,
  gunzippedBytes: 512 * MEBIBYTE,
  markupBytes: 400 * MEBIBYTE,
  decodedBytes: 256 * MEBIBYTE,
  nesting: 500,
  glyphsPerPage: 2_000_000,
  formDepth: 64,
});

/** The refusal of an input that is past a limit; `what` names the thing that is too large. */
export function limitError(name: keyof Limits, limits: Limits, what: string): PagewiseError {
  const remedy = `raise it with --limit ${name}=N or the limits option`;
  return new PagewiseError("limit", `${what} is past the ${name} limit of ${limits[name]}; ${remedy}`);
}
