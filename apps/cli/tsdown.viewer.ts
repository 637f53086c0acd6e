import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { UserConfig } from "tsdown";

const PDFJS = "node_modules/pdfjs-dist";
const OUT_DIR = "dist/viewer";

/** What pdf.js would fetch while drawing. For the Latin standard fonts it uses the system's. */
const DATA_FILES = { cmaps: /\.bcmap$/, standard_fonts: /^Foxit(Symbol|Dingbats)/, wasm: /^(jbig2|openjpeg)\.wasm$/ };
const LICENCES = {
  ".": /^LICENSE/,
  cmaps: /^LICENSE/,
  standard_fonts: /^LICENSE_FOXIT/,
  wasm: /^LICENSE.*(JBIG2|OPENJPEG)/,
};

function read(patterns: Record<string, RegExp>): [name: string, content: Buffer][] {
  return Object.entries(patterns).flatMap(([folder, pattern]) => {
    const names = readdirSync(join(PDFJS, folder)).filter((name) => pattern.test(name));
    return names.map((name): [string, Buffer] => [name, readFileSync(join(PDFJS, folder, name))]);
  });
}

function writePdfJsData(): void {
  const files = Object.fromEntries(read(DATA_FILES).map(([name, content]) => [name, content.toString("base64")]));
  const licences = read(LICENCES)
    .map(([, content]) => content)
    .join("\n\n");
  writeFileSync(join(OUT_DIR, "pdfjs-data.json"), JSON.stringify({ ...files, licences }));
  writeFileSync(join(OUT_DIR, "LICENSES"), licences);
}

/** A classic script, which also runs from a `file:` page. */
function script(name: string, entry: string, more: UserConfig = {}): UserConfig {
  return {
    entry: { [name]: entry },
    outDir: OUT_DIR,
    format: "iife",
    platform: "browser",
    target: "es2023",
    minify: true,
    dts: false,
    define: { "import.meta.url": "location.href" },
    deps: { alwaysBundle: () => true, onlyBundle: false },
    outputOptions: { entryFileNames: "[name].js", name: name.replace("-", "_") },
    ...more,
  };
}

export const viewerBuilds: UserConfig[] = [
  script("viewer", "viewer/viewer.ts", { copy: ["viewer/viewer.css"], hooks: { "build:done": writePdfJsData } }),
  script("painter", "viewer/painter.ts"),
  script("pdfjs-worker", `${PDFJS}/legacy/build/pdf.worker.mjs`),
];
