// Compiling the bundle takes longer than reading a short PDF, so the build stores V8's code beside each chunk.
// Node 20 has no compile cache of its own. Another version of V8 rejects the stored code and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

interface Chunk {
  script: Script;
  exports: unknown;
}

const chunks: Map<string, Chunk> = new Map();

export function loadMain(): typeof import("../main.ts") {
  return load("./main.js") as typeof import("../main.ts");
}

/** Stores the code of all that has run so far. */
export function saveCode(): void {
  for (const [file, { script }] of chunks) writeFileSync(`${file}.code`, script.createCachedData());
}

function load(specifier: string): unknown {
  // A `Script` cannot use import(), so the bundle leaves that to a file which Node loads itself.
  if (!specifier.startsWith("./") || specifier === "./import.js") return require(specifier);
  const file = join(__dirname, specifier);
  let chunk = chunks.get(file);
  if (!chunk) {
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`;
    const cachedData = existsSync(`${file}.code`) ? readFileSync(`${file}.code`) : undefined;
    chunk = { script: new Script(source, { filename: file, cachedData }), exports: {} };
    chunks.set(file, chunk);
    chunk.script.runInThisContext()(chunk.exports, load, chunk, file, __dirname);
  }
  return chunk.exports;
}
