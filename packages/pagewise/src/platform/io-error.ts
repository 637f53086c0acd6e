import { messageOf, PagewiseError } from "@pagewise/core";

/** A file system failure in words, without the code and call that Node puts around them. */
export function ioError(action: string, cause: unknown, file?: string): PagewiseError {
  const reason = /^[A-Z]+: ([^,]+)/.exec(messageOf(cause))?.[1] ?? messageOf(cause);
  return new PagewiseError("io", `cannot ${action}: ${reason}`, { file, cause });
}
