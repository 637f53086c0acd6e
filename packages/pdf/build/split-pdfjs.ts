import { readFileSync } from "node:fs";
import type { Rolldown } from "tsdown";

const WORKER = "pdfjs-dist/build/pdf.worker.mjs";
const PART = "\0pdfjs/";
const DECLARATION = /^(?:class|const|let|var|(?:async )?function\*?) ([\w$]+)/gm;

/**
 * pdf.js ships its source files joined into one module, which a bundler must put in one chunk.
 * This plugin parts them again, so that each lands in the chunk that uses it, or in none.
 */
export function splitPdfjs(): Rolldown.Plugin {
  const modules = splitModules(readFileSync(`node_modules/${WORKER}`, "utf8"));
  return {
    name: "split-pdfjs",
    resolveId(id) {
      if (id === WORKER) return `${PART}src/pdf.worker.js`;
      return modules.has(id) ? id : null;
    },
    load(id) {
      const code = modules.get(id);
      return code === undefined ? null : { code, moduleSideEffects: false };
    },
  };
}

/** The files come in dependency order, so each imports whichever earlier declarations it mentions. */
function splitModules(source: string): Map<string, string> {
  const modules = new Map<string, string>();
  const homes = new Map<string, string>();
  for (const text of source.split(/^;\/\/ \.\//m).slice(1)) {
    const id = PART + text.slice(0, text.indexOf("\n"));
    const code = text.slice(text.indexOf("\n"));
    const names = [...code.matchAll(DECLARATION)].map((match) => match[1]);
    const mentioned = [...new Set(code.match(/[\w$]+/g))].filter((word) => homes.has(word));
    const imports = mentioned.map((name) => `import { ${name} } from ${JSON.stringify(homes.get(name))};`);
    modules.set(id, `${imports.join("\n")}${code}\nexport { ${names.join(", ")} };`);
    for (const name of names) homes.set(name, id);
  }
  return modules;
}
