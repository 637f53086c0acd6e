import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { openTab } from "./support/browser.ts";
import { scratchFolder } from "./support/files.ts";
import { JAPANESE } from "./support/samples.ts";

async function bundle(contents, options) {
  const outdir = scratchFolder();
  const { warnings } = await build({
    stdin: { contents, resolveDir: resolve("examples") },
    bundle: true,
    outdir,
    logLevel: "silent",
    ...options,
  });
  expect(warnings.map(({ text }) => text).filter((text) => !text.includes("import.meta"))).toEqual([]);
  return outdir;
}

test.each([
  ["esm", ".mjs"],
  ["cjs", ".cjs"],
])("bundled for Node as %s, the library reads PDFs and HTML", async (format, extension) => {
  const program = `import { extractText } from "pagewise";
    Promise.all(process.argv.slice(2).map((path) => extractText(path))).then((texts) => console.log(texts.join("")));`;
  const folder = await bundle(program, { platform: "node", format, outExtension: { ".js": extension } });
  writeFileSync(join(folder, "japanese.pdf"), JAPANESE.pdf);
  const args = [`stdin${extension}`, "japanese.pdf", resolve("examples/report.pdf"), resolve("examples/filing.htm")];
  expect(execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" })).toMatch(
    /^日本語\s+Annual Report.*FORM 10-K/s,
  );
});

test("bundled for a browser, it reads them too, and fetches CMaps only when a file needs them", async ({ skip }) => {
  const folder = await bundle('export { convert } from "pagewise";', {
    platform: "browser",
    format: "esm",
    splitting: true,
  });
  const tab = await openTab(skip);
  const fetched = [];
  // Playwright answers every request itself; nothing listens there.
  await tab.route("**", (route) => {
    const file = new URL(route.request().url()).pathname;
    fetched.push(file);
    return route.fulfill(file === "/" ? { contentType: "text/html", body: "" } : { path: join(folder, file) });
  });
  await tab.goto("http://localhost/");
  const convert = (bytes) =>
    tab.evaluate(
      `import("/stdin.js").then(({ convert }) => convert(new Uint8Array([${bytes.join()}]), { format: "markdown" }))`,
    );
  const cmaps = () => fetched.filter((file) => /RKSJ|Adobe-/.test(file));

  expect(await convert(readFileSync("examples/report.pdf"))).toContain("## Risk Factors");
  expect(await convert(gzipSync(readFileSync("examples/filing.htm")))).toContain("Storms cancel sailings.");
  expect(cmaps()).toEqual([]);
  expect(await convert(JAPANESE.pdf)).toContain(JAPANESE.text);
  expect(cmaps()).toHaveLength(2);
});
