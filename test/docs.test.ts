import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "./support/cli.ts";
import { scratchFolder } from "./support/files.ts";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  "apps/cli/README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ...readdirSync("packages").map((name) => `packages/${name}/README.md`),
];

const blocksOf = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"))].map(
    ([, code]) => code,
  );
const scripts = PAGES.flatMap((page) => blocksOf(page, "js").map((code, i) => ({ page, n: i + 1, code })));
const commands = PAGES.flatMap((page) =>
  blocksOf(page, "sh")
    .flatMap((code) => code.split("\n"))
    .filter((line) => /^pagewise .*examples\//.test(line))
    .map((line) => ({ page, line })),
);

/** Runs in a stand-in for the repository's root, so that examples may write files. */
function expectSuccess(program, args, files = {}) {
  const cwd = scratchFolder();
  cpSync("examples", join(cwd, "examples"), { recursive: true, filter: (path) => !path.includes("node_modules") });
  symlinkSync(resolve("examples/node_modules"), join(cwd, "node_modules"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const { status, stderr } = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
  expect(status, stderr).toBe(0);
}

test.each(scripts)("example $n of $page runs", ({ code }) => {
  expectSuccess(process.execPath, ["example.mjs"], { "example.mjs": code });
});

test.each(commands)("$page: $line", ({ line }) => {
  expectSuccess("sh", ["-c", line.replace("pagewise", `"${process.execPath}" "${CLI}"`)]);
});

test.each(PAGES)("the links of %s lead to files", (page) => {
  const prose = readFileSync(page, "utf8").replace(/```.*?```|`[^`\n]*`/gs, "");
  const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
