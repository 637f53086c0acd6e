import { realpathSync, type Stats, statSync } from "node:fs";
import { relative, sep } from "node:path";

export const RESULTS_FILE = "results.ndjson";
/** Within the out-dir: the root of the inputs, and a folder for the run that is under way. */
export const STATE_FOLDER = ".pagewise";

/** Whether `path` is `folder` or lies under it. Both are absolute and normal. */
export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || folder.endsWith(sep) || path[folder.length] === sep)
  );
}

/** The way from `folder` to `path`, with forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  const way = isWithin(folder + sep, path) ? path.slice(folder.length + 1) : relative(folder, path);
  return sep === "/" ? way : way.replaceAll(sep, "/");
}

/** A name as the least discerning file system sees it. */
export function fold(name: string): string {
  return name.normalize("NFC").toUpperCase().toLowerCase();
}

/** Nothing where the path leads nowhere, for whatever reason; reading or writing it will give that. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The path without its symbolic links, or as it is if it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
