import { PagewiseError } from "./errors.ts";
import type { Limits } from "./limits.ts";

/** The options that hooks can see. All are plain data, so they reach worker threads. */
export interface ReadOptions {
  /** Reading order in place of the file's own. */
  sort?: boolean;
  /** Leave words broken at line ends as printed. */
  keepHyphens?: boolean;
  /** Give each span its characters, with boxes. */
  keepChars?: boolean;
  /** Also text outside the crop box or in a hidden layer. */
  keepHidden?: boolean;
  /** Leave running heads and page numbers in Markdown. */
  keepRunningHeads?: boolean;
  /** Start each page of Markdown with a comment that holds its printed number. */
  pageMarkers?: boolean;
  password?: string;
  /** The first page number to look for. */
  startPage?: number;
  limits?: Partial<Limits>;
}

/** A plugin factory's options over its defaults. A misspelt name or a wrong type is an error. */
export function withDefaults<T extends object>(owner: string, defaults: T, options: Partial<T> = {}): T {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [key, value] of given) {
    if (!Object.hasOwn(defaults, key)) {
      const known = Object.keys(defaults).join(", ") || "none";
      throw new PagewiseError("usage", `${owner} has no option "${key}"; its options: ${known}`);
    }
    const expected = typeof defaults[key as keyof T];
    if (typeof value !== expected || Number.isNaN(value)) {
      throw new PagewiseError("usage", `option "${key}" of ${owner} must be of type ${expected}`);
    }
  }
  return { ...defaults, ...Object.fromEntries(given) };
}
