export type ErrorCode =
  /** An option or argument makes no sense. */
  | "usage"
  /** A file cannot be read or written. */
  | "io"
  /** The input is in no format that a reader knows. */
  | "unsupported"
  | "password-required"
  | "password-wrong"
  /** Text was lost, or nothing could be read. */
  | "damaged"
  | "limit"
  /** No such page, label, document or section. */
  | "not-found"
  | "ambiguous"
  | "plugin";

export interface ErrorDetails {
  /** The input's name, which then leads the message. */
  file?: string;
  /** What the caller may choose from instead. */
  candidates?: readonly string[];
  /** The result as far as it could be read. */
  partial?: unknown;
  cause?: unknown;
}

/** A failure whose message is fit to show to a user as it is. */
export class PagewiseError extends Error {
  override readonly name = "PagewiseError";
  readonly code: ErrorCode;
  /** The message without the file's name. */
  readonly reason: string;
  readonly file: string | undefined;
  readonly candidates: readonly string[] | undefined;
  readonly partial: unknown;

  constructor(code: ErrorCode, reason: string, details: ErrorDetails = {}) {
    super(details.file ? `${details.file}: ${reason}` : reason, "cause" in details ? { cause: details.cause } : {});
    this.code = code;
    this.reason = reason;
    this.file = details.file;
    this.candidates = details.candidates;
    this.partial = details.partial;
  }
}

/** Use in place of `instanceof`, which fails when a plugin or a bundle has its own copy of the class. */
export function isPagewiseError(error: unknown): error is PagewiseError {
  return error instanceof Error && error.name === "PagewiseError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
