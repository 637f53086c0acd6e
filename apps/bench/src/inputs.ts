import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Item, Settings } from "./types.ts";

const PDF = /\.pdf$/i;
const MARKUP = /\.(html?|txt)(\.gz)?$/i;

function filesIn({ folder, max }: Settings, wanted: (name: string) => boolean): Item[] {
  const names = readdirSync(folder).filter(wanted).sort().slice(0, max);
  return names.map((name) => ({ path: join(folder, name) }));
}

/** A file's name without its extensions. */
export function stemOf(path: string): string {
  return basename(path).replace(PDF, "").replace(MARKUP, "");
}

/** The text of a label file, if there is one. */
export function readLabels({ labels, folder }: Settings, name: string): string | undefined {
  const path = join(labels ?? folder, name);
  return existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

export function pdfs(settings: Settings): Item[] {
  return filesIn(settings, (name) => PDF.test(name));
}

/** Each file's main document, uncompressed, so that all tools read the same bytes. */
export function mainDocuments(settings: Settings): Item[] {
  return filesIn(settings, (name) => MARKUP.test(name)).map(({ path }) => {
    const stored = readFileSync(path);
    const bytes = path.endsWith(".gz") ? gunzipSync(stored) : stored;
    const closing = "</DOCUMENT>";
    const end = bytes.indexOf(closing);
    const copy = join(settings.scratch, basename(path, ".gz"));
    writeFileSync(copy, end < 0 ? bytes : bytes.subarray(0, end + closing.length));
    return { path: copy };
  });
}

export interface SectionCase {
  file: string;
  query: string;
  start?: number;
  end?: number;
}

export function sectionCases(settings: Settings): SectionCase[] {
  return JSON.parse(readLabels(settings, "sections.json") ?? "[]");
}

/** The labelled queries, or else one query on every document. */
export function sectionQueries(settings: Settings): Item[] {
  const cases = sectionCases(settings);
  return mainDocuments(settings).flatMap(({ path }) => {
    if (cases.length === 0) return [{ path, query: settings.section ?? "Item 1A" }];
    return cases.filter(({ file }) => stemOf(file) === stemOf(path)).map(({ query }) => ({ path, query }));
  });
}

/** The folder's documents, repeated up to `count`. */
export function repeated(settings: Settings): Item[] {
  const files = filesIn(settings, (name) => PDF.test(name) || MARKUP.test(name));
  return files.length === 0 ? [] : Array.from({ length: settings.count }, (_, i) => files[i % files.length]);
}
