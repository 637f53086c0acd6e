import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const CMAPS = "node_modules/pdfjs-dist/cmaps";

/** Writes pdf.js's data as modules, which every bundler and runtime can load on demand. */
export async function generateData(): Promise<void> {
  mkdirSync("generated/cmaps", { recursive: true });
  generateCMaps();
  await generateGlyphLists();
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

/** As two strings each, which load far sooner than pdf.js's objects of thousands of properties. */
async function generateGlyphLists(): Promise<void> {
  const { getDingbatsGlyphsUnicode, getGlyphsUnicode } = await import("pdfjs-dist/build/pdf.worker.mjs");
  const listOf = (units: Record<string, number | undefined>): string => {
    const names = Object.keys(units)
      .filter((name) => units[name])
      .sort();
    const list = {
      names: names.join(" "),
      units: names.map((name) => units[name]?.toString(16).padStart(4, "0")).join(""),
    };
    return JSON.stringify(list);
  };
  const lists = { adobe: getGlyphsUnicode(), dingbats: getDingbatsGlyphsUnicode() };
  const exports = Object.entries(lists).map(([name, units]) => `export const ${name} = ${listOf(units)};\n`);
  writeFileSync("generated/glyph-lists.js", exports.join(""));
}
