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

function splitModules(source: string): Map<string, string> {
  const parts = source
    .split(/^;\/\/ \.\//m)
    .slice(1)
    .map((text) => {
      const code = text.slice(text.indexOf("\n"));
      const names = [...code.matchAll(DECLARATION)].map((match) => match[1]);
      return { id: PART + text.slice(0, text.indexOf("\n")), code, names };
    });
  const homes = new Map(parts.flatMap(({ id, names }) => names.map((name) => [name, id])));
  return new Map(
    parts.map(({ id, code, names }) => {
      const foreign = [...new Set(code.match(/[\w$]+/g))].filter((word) => (homes.get(word) ?? id) !== id);
      const imports = foreign.map((name) => `import { ${name} } from ${JSON.stringify(homes.get(name))};`);
      return [id, `${imports.join("\n")}${code}\nexport { ${names.join(", ")} };`];
    }),
  );
}
