import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "@pagewise/core";
import { moduleResolve } from "import-meta-resolve";

/** The `file:` URL of a path or a package as the user means it: from the working directory. */
export function resolveModule(specifier: string): string {
  if (specifier.startsWith("file:")) return specifier;
  if (existsSync(specifier) && statSync(specifier).isFile()) return pathToFileURL(specifier).href;
  const here = pathToFileURL("package.json");
  // `require` cannot find a package that only exports for `import`.
  if (!specifier.startsWith(".") && !isAbsolute(specifier)) return moduleResolve(specifier, here).href;
  try {
    return pathToFileURL(createRequire(here).resolve(specifier)).href;
  } catch (cause) {
    // Node's message goes on with a stack of requiring modules.
    throw new Error(messageOf(cause).split("\n")[0], { cause });
  }
}
