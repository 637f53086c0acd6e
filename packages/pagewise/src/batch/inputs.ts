import { readdir } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { PagewiseError } from "@pagewise/core";
import { glob, isDynamicPattern } from "tinyglobby";
import { isString } from "../options.ts";
import { isWithin, realPathOf, statOf } from "./paths.ts";

export type BatchInputs = string | Iterable<string> | AsyncIterable<string>;

export interface FoundInputs {
  /** Absolute, sorted, each once. What is missing or cannot be listed is here too, to fail by name. */
  files: string[];
  /** The deepest folder that holds all that was asked for. */
  base: string;
}

/** The files that paths, folders and globs stand for. A search does not go into `outDir`, unless it starts there. */
export async function findInputs(inputs: BatchInputs, outDir: string, signal?: AbortSignal): Promise<FoundInputs> {
  const realOutDir = realPathOf(outDir);
  const files: string[] = [];
  let base: string | undefined;
  let first: string | undefined;
  for await (const input of isIterable(inputs) ? inputs : [inputs]) {
    signal?.throwIfAborted();
    if (!isString(input)) throw new PagewiseError("usage", "a batch's inputs must be paths or globs, as strings");
    if (!input) throw new PagewiseError("usage", "an input's name is empty");
    first ??= input;
    const folder = await expand(input, files, { realOutDir, followed: new Set(), signal });
    if (folder !== undefined) base = commonFolder(base ?? folder, folder);
  }
  if (base === undefined) {
    throw new PagewiseError("io", first === undefined ? "no inputs were given" : `no files were found at ${first}`);
  }
  return { files: files.sort().filter((file, i) => file !== files[i - 1]), base };
}

function isIterable(inputs: BatchInputs): inputs is Exclude<BatchInputs, string> {
  return !isString(inputs) && (Symbol.iterator in Object(inputs) || Symbol.asyncIterator in Object(inputs));
}

interface Search {
  realOutDir: string;
  /** The links to folders that were followed. Folders that link to each other have exponentially many paths. */
  followed: Set<string>;
  signal?: AbortSignal;
}

/** Adds what one input stands for to `files`, and gives the folder that holds it, unless there is nothing. */
async function expand(input: string, files: string[], search: Search): Promise<string | undefined> {
  const path = resolve(input);
  const stats = statOf(path);
  const before = files.length;
  if (stats?.isDirectory()) {
    await walk(path, [realPathOf(path)], files, search);
    return files.length > before ? path : undefined;
  }
  const pattern = input.replaceAll(sep, "/");
  const folder = !stats && isDynamicPattern(pattern) ? await match(pattern, files, search) : undefined;
  if (files.length > before) return folder;
  files.push(path);
  return stats && dirname(path);
}

/** Not left to the glob library, which passes over a folder that it cannot read without a word. */
async function walk(folder: string, realAncestors: string[], files: string[], search: Search): Promise<void> {
  search.signal?.throwIfAborted();
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => void files.push(folder));
  // `join` for each entry would build strings that take several times the memory.
  const prefix = join(folder, sep);
  for (const entry of entries ?? []) {
    if (entry.name.startsWith(".")) continue;
    const path = prefix + entry.name;
    const kind = entry.isSymbolicLink() ? statOf(path) : entry;
    if (!kind || kind.isFile()) files.push(path);
    if (!kind?.isDirectory()) continue;
    const real = realPathOf(path);
    if (real === search.realOutDir || realAncestors.some((ancestor) => isWithin(real, ancestor))) continue;
    if (entry.isSymbolicLink()) {
      const link = join(realAncestors[realAncestors.length - 1], entry.name);
      if (search.followed.has(link)) continue;
      search.followed.add(link);
    }
    await walk(path, [...realAncestors, real], files, search);
  }
}

async function match(pattern: string, files: string[], { realOutDir, signal }: Search): Promise<string> {
  const segments = pattern.split("/");
  const isFixed = (count: number): boolean => statOf(`${segments.slice(0, count).join("/")}/`)?.isDirectory() ?? false;
  let fixed = 0;
  while (fixed < segments.length - 1 && isFixed(fixed + 1)) fixed++;
  const cwd = resolve(fixed === 0 ? "." : `${segments.slice(0, fixed).join("/")}/`);
  const realCwd = realPathOf(cwd);
  const holdsOutDir = realCwd !== realOutDir && isWithin(realCwd, realOutDir);
  for (const found of await glob(segments.slice(fixed).join("/"), { cwd, signal, expandDirectories: false })) {
    if (!holdsOutDir || !isWithin(realOutDir, join(realCwd, found))) files.push(join(cwd, found));
  }
  return cwd;
}

function commonFolder(folder: string, other: string): string {
  return isWithin(folder, other) || dirname(folder) === folder ? folder : commonFolder(dirname(folder), other);
}
