import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { treeOf } from "../../../test/support/batch.ts";
import { CLI, pagewise } from "../../../test/support/cli.ts";
import { scratchFolder } from "../../../test/support/files.ts";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";

const REPORT = "examples/report.pdf";
const withEnv = (variables) => ({ env: { ...process.env, ...variables } });

test("reads a file or stdin to stdout, and says nothing else", () => {
  const result = { code: 0, out: "Hello\n\n", err: "" };
  const input = pdfOf(textAt(72, 100, "Hello"));
  const file = join(scratchFolder(), "A.PDF");
  writeFileSync(file, input);
  expect([pagewise([file]), pagewise(["-"], { input })]).toEqual([result, result]);
});

test("a pdftext command line runs unchanged", () => {
  const out = join(scratchFolder(), "out.json");
  const flags = [
    "--json",
    "--sort",
    "--keep_hyphens",
    "--keep_chars",
    "--flatten_pdf",
    "--page_range=0,2-3",
    "--workers",
    "2",
  ];
  expect(pagewise([REPORT, "--out_path", out, ...flags])).toEqual({ code: 0, out: "", err: "" });
  const pages = JSON.parse(readFileSync(out, "utf8"));
  expect(pages.map(({ page }) => page)).toEqual([0, 2, 3]);
  expect(pages[0].blocks[0].lines[0].spans[0].chars[0].char).toBe("A");
});

test("the environment sets defaults, which flags override", () => {
  expect(pagewise([REPORT], withEnv({ PAGEWISE_FORMAT: "markdown", PAGEWISE_JSON: "0" })).out).toMatch(/^# Annual/);
  expect(pagewise([REPORT, "--json"], withEnv({ PAGEWISE_FORMAT: "markdown" })).out).toMatch(/^\[\{/);
  expect(pagewise([REPORT, "--format", "text"], withEnv({ PAGEWISE_JSON: "1" })).out).toMatch(/^Annual/);
  expect(pagewise(["examples/filing.htm", "--raw"], withEnv({ PAGEWISE_FORMAT: "markdown" })).out).toMatch(/^<html>/);
  expect(pagewise([REPORT, "--printed", "1"], withEnv({ PAGEWISE_PAGES: "3" })).out).toMatch(/^Annual/);
  const section = ["section", "Item 1A", "examples/filing.htm", "--format", "markdown"];
  expect(pagewise(section, withEnv({ PAGEWISE_JSON: "1" })).out).toMatch(/^#+ Item 1A/);
});

test.each([
  [["missing.pdf"], 1, "missing.pdf: cannot read it: no such file or directory"],
  [["examples"], 1, "examples: cannot read it"],
  [["examples/report.pdf/x"], 1, "cannot read it: not a directory"],
  [[REPORT, "--pages", "9"], 1, `${REPORT}: there is no page 9`],
  [[REPORT, "--printed", "9"], 1, "no printed page 9; the document has run 1: 1..5"],
  [[REPORT, "--pages", "x"], 2, "is not a page range"],
  [[REPORT, "--format", "docx"], 2, 'there is no format "docx"'],
  [[REPORT, "--json", "--format", "text"], 2, "contradict"],
  [[REPORT, "--raw"], 2, "a PDF has no source lines"],
  [[REPORT, "--workers", "0"], 2, "workers must be a whole number from 1"],
  [["sections", "Risk Factors", REPORT], 2, '"sections" is not a command'],
  [["pages", REPORT, REPORT], 2, "too many arguments"],
  [["/dev/zero", "--limit", "inputBytes=10"], 1, "past the inputBytes limit of 10"],
  [[REPORT, "--srot"], 2, "Did you mean --sort?"],
  [[REPORT, "--limit", "inputBytes=10"], 1, "past the inputBytes limit of 10"],
  [[REPORT, "--plugin", "./missing.mjs"], 1, "cannot load the plugin ./missing.mjs"],
])("%j fails in one line and leaves the output file alone", (args, code, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "out"), "old");
  const result = pagewise([...args, "-o", join(folder, "out")]);
  expect(result).toEqual({ code, out: "", err: expect.stringMatching(/^pagewise: .+\n$/) });
  expect(result.err).toContain(message);
  expect([readdirSync(folder), readFileSync(join(folder, "out"), "utf8")]).toEqual([["out"], "old"]);
});

test("a web page saved as .pdf is refused, and its name cannot steer the terminal", () => {
  const file = join(scratchFolder(), "\u001b[2J.pdf");
  writeFileSync(file, "<html>Not found</html>");
  const { code, err } = pagewise([file]);
  expect(code).toBe(1);
  expect(err).toMatch(/\uFFFD\[2J\.pdf: .*PDF/);
});

test("the output may be a link, but not the input", () => {
  const folder = scratchFolder();
  const [input, target, link] = ["in.txt", "target", "link"].map((name) => join(folder, name));
  writeFileSync(input, "Words");
  writeFileSync(target, "old");
  symlinkSync(target, link);
  expect(pagewise([input, "-o", link]).code).toBe(0);
  expect([lstatSync(link).isSymbolicLink(), readFileSync(target, "utf8")]).toEqual([true, "Words\n\n"]);
  expect(pagewise([input, "-o", input]).code).toBe(2);
  expect(readFileSync(input, "utf8")).toBe("Words");
});

test("the output may not be the file on stdin", () => {
  const at = treeOf({ in: "Words" });
  const stdin = openSync(at("in"), "r");
  const { code } = pagewise(["-", "-o", at("in")], { stdio: [stdin] });
  closeSync(stdin);
  expect([code, readFileSync(at("in"), "utf8")]).toEqual([2, "Words"]);
});

test("an output keeps its mode, and a link to one that is yet to be written stays a link", () => {
  const at = treeOf({ in: "Words", shared: "old" });
  chmodSync(at("shared"), 0o666);
  symlinkSync("new", at("link"));
  for (const name of ["shared", "link"]) pagewise([at("in"), "-o", at(name)]);
  expect([statSync(at("shared")).mode & 0o777, readFileSync(at("new"), "utf8")]).toEqual([0o666, "Words\n\n"]);
});

test.skipIf(process.getuid?.() === 0)("a read-only output is left alone", () => {
  const at = treeOf({ in: "Words", out: "old" });
  chmodSync(at("out"), 0o444);
  expect([pagewise([at("in"), "-o", at("out")]).code, readFileSync(at("out"), "utf8")]).toEqual([1, "old"]);
});

test.each(["/dev/stdout", "/dev/fd/1"])("-o %s adds to the file that the shell opened", (path) => {
  const at = treeOf({ in: "Words", log: "Earlier\n" });
  const log = openSync(at("log"), "a");
  pagewise([at("in"), "-o", path], { stdio: ["ignore", log] });
  closeSync(log);
  expect(readFileSync(at("log"), "utf8")).toBe("Earlier\nWords\n\n");
});

test("a plugin may be a package that only exports for import", () => {
  const at = treeOf({
    "node_modules/mine/package.json": '{ "exports": { "import": "./index.mjs" } }',
    "node_modules/mine/index.mjs": 'export default () => ({ name: "my-own", pagePass() {} });',
  });
  expect(pagewise(["plugins", "--plugin", "mine"], { cwd: at() }).out).toContain("my-own");
});

test("a plugin that never answers is a failure", () => {
  const at = treeOf({ "stuck.mjs": "export default () => new Promise(() => {});" });
  const run = pagewise([REPORT, "--plugin", at("stuck.mjs")]);
  expect(run).toMatchObject({ code: 1, err: expect.stringContaining("never settled") });
});

test("a damaged file gives the text that is left, names the lost page and exits 3", () => {
  const whole = pdfOf([textAt(72, 100, "Kept"), textAt(72, 100, "Lost")]);
  const result = pagewise(["-"], { input: whole.subarray(0, whole.indexOf("6 0 obj")) });
  expect(result).toMatchObject({
    code: 3,
    out: "Kept\n\n",
    err: expect.stringContaining("<stdin>: damaged: page 1: "),
  });
});

test("a closed pipe ends it quietly", async () => {
  const child = spawn(process.execPath, [CLI, "-", "--json", "--keep-chars"]);
  child.stdin.end(pdfOf(Array(300).fill(textAt(72, 100, "A long line of words"))));
  child.stdout.once("data", () => child.stdout.destroy());
  const errors = child.stderr.toArray();
  expect([(await once(child, "exit"))[0], await errors]).toEqual([0, []]);
});

test.each([
  [["--help"], "stdout", 0],
  [[REPORT, "--srot"], "stderr", 2],
])("%j keeps its exit code when %s is closed", async (args, name, code) => {
  const child = spawn(process.execPath, [CLI, ...args]);
  child[name].destroy();
  expect((await once(child, "exit"))[0]).toBe(code);
});

test("stdin is refused at the limit, without waiting for its end", async () => {
  const child = spawn(process.execPath, [CLI, "-", "--limit", "inputBytes=3"]);
  child.stdin.write("Words");
  expect((await once(child, "exit"))[0]).toBe(1);
});

test("a hang-up leaves no unfinished file", () => {
  const pass =
    'pagePass() { process.kill(process.pid, "SIGHUP"); for (const end = Date.now() + 50; Date.now() < end; ); }';
  const at = treeOf({ "hang-up.mjs": `export default () => ({ name: "hang-up", ${pass} });` });
  expect(pagewise([REPORT, "--plugin", at("hang-up.mjs"), "-o", at("out")]).code).toBe(129);
  expect(readdirSync(at())).toEqual(["hang-up.mjs"]);
});

test("pages lists the printed numbers", () => {
  const { pages } = JSON.parse(pagewise(["pages", REPORT, "--json"]).out);
  expect(pages.filter((page) => page.marker).map((page) => page.label)).toEqual(["2", "3", "4", "5"]);
  expect(pagewise(["pages", "examples/filing.txt"]).out).toMatch(/^page +label.*\n0 +1 .*- 1 -\n/);
  expect(pagewise(["--json", "pages", REPORT])).toMatchObject({ code: 2, err: 'pagewise: put --json after "pages"\n' });
});

test("plugins lists what runs, less what is switched off", () => {
  expect(pagewise(["plugins"]).out).toMatch(/pdf-reader.*reading-order.*--format markdown/s);
  expect(pagewise(["plugins", "--without", "reading-order"]).out).not.toContain(" reading-order ");
});
