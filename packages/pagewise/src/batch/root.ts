import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { PagewiseError } from "@pagewise/core";
import { writeAtomically } from "../platform/atomic-file.ts";
import { isWithin, realPathOf, STATE_FOLDER } from "./paths.ts";

interface Roots {
  root: string;
  /** Where the out-dir was, to tell when it has moved. */
  outDir: string;
}

/**
 * The folder whose tree `outDir` mirrors. The first run's `base` settles it, so that later runs
 * give an input the same name whichever others come with it.
 */
export async function settleRoot(outDir: string, base: string): Promise<string> {
  const file = join(outDir, STATE_FOLDER, "root.json");
  const stored = existsSync(file) ? read(file) : undefined;
  const root = stored ? relocate(stored, outDir, base) : base;
  if (root !== stored?.root || outDir !== stored.outDir) {
    await writeAtomically(file, [`${JSON.stringify({ root, outDir })}\n`]);
  }
  return root;
}

/** Follows inputs that were moved or mounted together with the out-dir, or are now reached through a link. */
function relocate({ root, outDir: oldOutDir }: Roots, outDir: string, base: string): string {
  if (isWithin(root, base)) return root;
  const moved = resolve(outDir, relative(oldOutDir, root));
  if (isWithin(moved, base)) return moved;
  const linked = resolve(base, relative(realPathOf(base), realPathOf(root)));
  return realPathOf(linked) === realPathOf(root) ? linked : root;
}

function read(file: string): Roots {
  try {
    const { root, outDir } = JSON.parse(readFileSync(file, "utf8"));
    return { root: resolve(root), outDir: resolve(outDir) };
  } catch (cause) {
    throw new PagewiseError("io", "it cannot be read; delete it, and give the inputs of the first run", {
      file,
      cause,
    });
  }
}
