import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import type { PluginModule } from "../options.ts";
import { resolveModule } from "../platform/resolve-module.ts";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.{1,2}\/[^"']+)["']/g;
const IMPLIED_ENDINGS = ["", ".js", ".json", "/index.js"];

/** 96 bits of the hash of some plain data. */
export function digest(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts), "buffer").toString("hex", 0, 12);
}

/** Stands for the code that a job runs: this version and the plugins with their options, wherever their files lie. */
export function pluginsDigest(plugins: readonly PluginModule[] = []): string {
  const parts = plugins.map(({ module, options }) => [
    sourcesOf(fileURLToPath(resolveModule(module))),
    asJson(options),
  ]);
  return digest(manifest.version, parts);
}

/** JSON that also tells apart the values that it has no form for. */
function asJson(options: unknown): string | undefined {
  return JSON.stringify(options, (_, value) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return value instanceof RegExp || typeof value === "bigint" ? String(value) : value;
  });
}

/** The text of a module and of those that it imports by relative path. */
function sourcesOf(entry: string): string[] {
  const files = new Set([entry]);
  const sources: string[] = [];
  for (const file of files) {
    const source = readFileSync(file, "utf8");
    sources.push(source);
    for (const [, specifier] of source.matchAll(RELATIVE_IMPORT)) {
      const path = resolve(dirname(file), specifier);
      const found = IMPLIED_ENDINGS.find((ending) => statSync(path + ending, { throwIfNoEntry: false })?.isFile());
      if (found !== undefined) files.add(path + found);
    }
  }
  return sources;
}
