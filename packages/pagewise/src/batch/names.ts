import { join } from "node:path";
import { digest } from "./digests.ts";
import { fold, RESULTS_FILE, STATE_FOLDER, statOf } from "./paths.ts";

/** File systems allow 255 bytes; this leaves room for a tag. */
const MOST_NAME_BYTES = 240;
/** As many characters as fit in that, were each four bytes long, beside an extension. */
const SHORTENED_CHARACTERS = 50;
const TAG_LENGTH = 8;

/**
 * Names outputs: the input's path with the format's extension added, which no other input has. Where that
 * name is still not free, as with `X.htm` beside `x.htm`, it gets a tag made from the input's path.
 */
export class Names {
  readonly #outDir: string;
  readonly #files = new Set([RESULTS_FILE, STATE_FOLDER]);
  readonly #folders = new Set<string>();
  /** Inputs are known by inode, which no link or letter case disguises. */
  readonly #inputs = new Set<number>();

  constructor(outDir: string) {
    this.#outDir = outDir;
  }

  /** Keeps the file from being overwritten or deleted. */
  protect(inode: number): void {
    this.#inputs.add(inode);
  }

  reserve(output: string): void {
    this.#files.add(fold(output));
  }

  /** Whether this is the name of an output, the results or the batch's own state. */
  isTaken(name: string): boolean {
    const folded = fold(name);
    return this.#files.has(folded) || folded.startsWith(`${STATE_FOLDER}/`);
  }

  /** Whether there is nothing at the name that a batch must leave alone. */
  isWritable(output: string): boolean {
    const stats = statOf(join(this.#outDir, output));
    return !stats || (stats.isFile() && !this.#inputs.has(stats.ino));
  }

  /** A name for the input's output, never given out again. */
  claim(input: string, extension: string): string {
    const segments = input.split("/");
    const file = segments.pop() as string;
    let folder = "";
    for (const [i, segment] of segments.entries()) {
      // The second case is another drive on Windows.
      const name = segment === ".." ? "_parent" : i === 0 ? segment.replace(/^(\w):$/, "$1") : segment;
      folder = `${firstFree(folder, name, "", name, (path) => this.#canBeFolder(path))}/`;
      this.#folders.add(fold(folder));
    }
    const output = firstFree(folder, file, extension, input, (path) => this.#canBeFile(path));
    this.reserve(output);
    return output;
  }

  #canBeFolder(path: string): boolean {
    if (this.#folders.has(fold(`${path}/`))) return true;
    return !this.isTaken(path) && (statOf(join(this.#outDir, path))?.isDirectory() ?? true);
  }

  #canBeFile(path: string): boolean {
    return !this.isTaken(path) && !this.#folders.has(fold(`${path}/`)) && this.isWritable(path);
  }
}

function firstFree(
  folder: string,
  name: string,
  ending: string,
  seed: string,
  isFree: (path: string) => boolean,
): string {
  const fits = Buffer.byteLength(name + ending) <= MOST_NAME_BYTES;
  const stem = fits ? name : [...name].slice(0, SHORTENED_CHARACTERS).join("");
  for (let attempt = fits ? 0 : 1; ; attempt++) {
    const tag = attempt === 0 ? "" : `~${digest(seed, attempt).slice(0, TAG_LENGTH)}`;
    const path = folder + stem + tag + ending;
    if (isFree(path)) return path;
  }
}
