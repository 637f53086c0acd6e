import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { PagewiseError } from "pagewise";

/** A function that gives a path without its links and `..`, and throws unless that lies under one of the roots. */
export function confineTo(roots: readonly string[]): (path: string) => string {
  if (roots.length === 0) throw new PagewiseError("usage", "a worker needs at least one root folder");
  const prefixes = roots.map((root) => {
    const real = realPathOf(root);
    if (real && statSync(real).isDirectory()) return join(real, sep);
    throw new PagewiseError("usage", "a worker's root must be a folder that exists", { file: root });
  });
  return (path) => {
    const real = isAbsolute(path) ? realPathOf(path) : undefined;
    if (real && prefixes.some((prefix) => join(real, sep).startsWith(prefix))) return real;
    // One message for both, which tells nothing of what exists outside.
    throw new Error(`${path} is outside its roots, or is missing on its machine`);
  };
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
