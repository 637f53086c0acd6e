import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

const PLUGIN_PACKAGES = ["pdf", "markup", "layout", "pagination", "formatters"];

function siblingsImportedBy(name) {
  const files = readdirSync(`packages/${name}/src`, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const source = files.map((file) => readFileSync(join(`packages/${name}/src`, file), "utf8")).join("\n");
  const specifiers = [...source.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => specifier);
  return [...new Set(specifiers.filter((specifier) => /^@?pagewise(\/|$)|\/src\//.test(specifier)))];
}

test.each(PLUGIN_PACKAGES)("%s imports core and no other package of ours", (name) => {
  expect(siblingsImportedBy(name)).toEqual(["@pagewise/core"]);
});

test("core imports no other package of ours", () => {
  expect(siblingsImportedBy("core")).toEqual([]);
});

test.each(readdirSync("packages"))("the exports of %s are pinned", async (name) => {
  expect(Object.keys(await import(resolve(`packages/${name}/dist/index.js`))).sort()).toMatchSnapshot();
});
