import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const CMAPS = "node_modules/pdfjs-dist/cmaps";
const COMMON_ENCODINGS = ["StandardEncoding", "WinAnsiEncoding", "MacRomanEncoding", "SymbolSetEncoding"];

/** Writes pdf.js's data as modules, which every bundler and runtime can load on demand. */
export async function generateData(): Promise<void> {
  mkdirSync("generated/cmaps", { recursive: true });
  generateCMaps();
  await generateCommonGlyphs();
}

function generateCMaps(): void {
  const names = readdirSync(CMAPS)
    .filter((file) => file.endsWith(".bcmap"))
    .map((file) => basename(file, ".bcmap"));
  for (const name of names) {
    const data = readFileSync(`${CMAPS}/${name}.bcmap`, "base64");
    writeFileSync(`generated/cmaps/${name}.js`, `export default "${data}";\n`);
  }
  const loaders = names.map((name) => `["${name}", () => import("./cmaps/${name}.js")]`);
  writeFileSync("generated/cmap-index.js", `export default new Map([\n${loaders.join(",\n")}\n]);\n`);
}

/** The few hundred names that spare most files the whole glyph list. */
async function generateCommonGlyphs(): Promise<void> {
  const { getEncoding, getGlyphsUnicode } = await import("pdfjs-dist/build/pdf.worker.mjs");
  const names = [...COMMON_ENCODINGS.flatMap((encoding) => getEncoding(encoding) ?? []), "ff", "ffi", "ffl"];
  const json = JSON.stringify(Object.fromEntries(names.map((name) => [name, getGlyphsUnicode()[name]])));
  writeFileSync("generated/common-glyphs.js", `export default '${json}';\n`);
}
