// These install from tarballs and from git, outside the checkout, so they need the npm registry.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { JAPANESE } from "./support/samples.ts";

const FOLDERS = [...readdirSync("packages").map((name) => `packages/${name}`), "apps/cli"];
const MINUTES = 60_000;
const root = mkdtempSync(join(tmpdir(), "pagewise-install-"));
const tarballOf = (folder) => join(root, `${folder.split("/")[1]}.tgz`);

// As in a user's shell: without the settings that npm, npx and pnpm pass to their scripts.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function install(name, specifiers) {
  const folder = join(root, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "japanese.pdf"), JAPANESE.pdf);
  for (const sample of ["report.pdf", "filing.htm"]) cpSync(join("examples", sample), join(folder, sample));
  run(folder, "npm", "install", "--prefer-offline", ...specifiers);
  return folder;
}

function expectWorkingCommand(folder) {
  const pagewise = (...args) => run(folder, join(folder, "node_modules/.bin/pagewise"), ...args);
  expect(pagewise("japanese.pdf").trim()).toBe(JAPANESE.text);
  expect(pagewise("report.pdf", "--format", "markdown", "--workers", "2")).toContain("## Risk Factors");
  expect(pagewise("filing.htm", "--printed", "3")).toContain("The north pier");
  pagewise("batch", "filing.htm", "--section", "Item 2", "--out-dir", "out");
  expect(JSON.parse(readFileSync(join(folder, "out/results.ndjson"), "utf8")).status).toBe("ok");
  pagewise("inspect", "report.pdf", "-o", "report.html");
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain('id="sheet-4"');
}

beforeAll(() => {
  for (const folder of FOLDERS) run(folder, "npx", "-y", "pnpm@10.34.9", "pack", "--out", tarballOf(folder));
}, 5 * MINUTES);
afterAll(() => rmSync(root, { recursive: true, force: true }));

test.each(FOLDERS)("%s packs with its README and licence, and passes publint", async (folder) => {
  const tarball = Uint8Array.from(readFileSync(tarballOf(folder))).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
  const files = run(root, "tar", "tzf", tarballOf(folder)).split("\n");
  expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
});

describe("from the tarballs", () => {
  let folder = "";
  beforeAll(() => {
    folder = install("all", FOLDERS.map(tarballOf));
  }, 5 * MINUTES);

  test("the command does the main jobs", () => expectWorkingCommand(folder));

  test.each([
    ["module", 'import * as pagewise from "pagewise";'],
    ["commonjs", 'const pagewise = require("pagewise");'],
  ])("the library loads as %s", (type, loading) => {
    const jobs = '[pagewise.extractText("japanese.pdf"), pagewise.extractText("report.pdf", { workers: 2 })]';
    const script = `${loading} Promise.all(${jobs}).then((texts) => console.log(texts.join("")))`;
    expect(run(folder, process.execPath, `--input-type=${type}`, "-e", script)).toMatch(/^日本語\s+Annual Report/);
  });

  test("the types check in a strict project", () => {
    const use =
      'import { extractPages } from "pagewise"; export const size: number = (await extractPages("a"))[0].width;';
    writeFileSync(join(folder, "use.mts"), use);
    const flags = [
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--typeRoots",
      resolve("node_modules/@types"),
      "--types",
      "node",
    ];
    expect(run(folder, resolve("node_modules/.bin/tsc"), ...flags, "use.mts")).toBe("");
  });
});

test("pagination works with no PDF code installed", { timeout: 5 * MINUTES }, () => {
  const folder = install("pagination", ["packages/core", "packages/pagination"].map(tarballOf));
  const text = JSON.stringify([7, 8, 9].map((page) => `Some words.\n\n- ${page} -\n`).join("\f"));
  const script = `console.log(require("@pagewise/pagination").findPages(${text}).pages.map((page) => page.label).join())`;
  expect(run(folder, process.execPath, "-e", script)).toBe("7,8,9\n");
  expect(readdirSync(join(folder, "node_modules/@pagewise"))).toEqual(["core", "pagination"]);
});

test.runIf(existsSync(".git"))("the last commit installs from git", { timeout: 15 * MINUTES }, () => {
  expectWorkingCommand(install("git", [`git+${pathToFileURL(resolve("."))}`]));
});
