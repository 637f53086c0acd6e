import * as fs from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
// The build, as workers are started from its files.
import { type BatchInputs, type BatchOptions, batch, convert, open } from "pagewise";
import { describe, expect, test } from "vitest";
import { MISBEHAVING_PLUGIN, outputsOf, resultsOf, treeOf, until, verdictsOf } from "../../../test/support/batch.ts";
import { Names } from "../src/batch/names.ts";

const plugins = [{ module: MISBEHAVING_PLUGIN }];

/** Runs a batch, and gives the inputs that it worked on. */
async function worked(inputs: BatchInputs, outDir: string, options: Partial<BatchOptions> = {}) {
  const done: string[] = [];
  await batch(inputs, { outDir, workers: 1, ...options, onResult: ({ input }) => done.push(input) });
  return done.sort();
}

describe("outputs", () => {
  test("mirror the tree, and have a line each", async () => {
    const at = treeOf({
      "in/a/x.htm": "<p>one</p>",
      "in/a/x.htm.gz": gzipSync("<p>two</p>"),
      "in/b/x.htm": "<p>three</p>",
      "in/.hidden": "no",
    });
    fs.symlinkSync("..", at("in/a/loop"));
    const summary = await batch([at("in"), at("in/b/x.htm")], { outDir: at("out"), workers: 2 });
    expect(summary).toEqual({ total: 3, finished: 3, unchanged: 0, ok: 3, damaged: 0, notFound: 0, failed: 0 });
    expect(outputsOf(at("out"))).toEqual({ "a/x.htm.txt": "one", "a/x.htm.gz.txt": "two", "b/x.htm.txt": "three" });
    expect(resultsOf(at("out"))[0]).toEqual({
      version: 1,
      input: "a/x.htm",
      status: "ok",
      output: "a/x.htm.txt",
      warnings: [],
      milliseconds: expect.any(Number),
      finishedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      fingerprint: expect.any(String),
    });
  });

  test("are what one call gives, with the same options", async () => {
    const at = treeOf({});
    const options = { format: "json", pages: "0" };
    await worked("examples/filing.htm", at("out"), options);
    expect(fs.readFileSync(at("out/filing.htm.json"), "utf8")).toBe(await convert("examples/filing.htm", options));
  });

  test("hold a section, and go when it does", async () => {
    const at = treeOf({ "in/x.htm": fs.readFileSync("examples/filing.htm") });
    const section = await (await open(at("in/x.htm"))).section("Item 1A");
    await worked(at("in"), at("out"), { section: "Item 1A" });
    expect(outputsOf(at("out"))).toEqual({ "x.htm.txt": section.text.trim() });
    expect(resultsOf(at("out"))[0].section).toMatchObject({ title: section.title, pages: section.pages });

    await worked(at("in"), at("out"), { section: "Item 1A", format: "json" });
    expect(outputsOf(at("out"))).toEqual({ "x.htm.json": JSON.stringify(section) });

    await worked(at("in"), at("out"), { section: "Lunar Holdings", format: "json" });
    expect(outputsOf(at("out"))).toEqual({});
    expect(resultsOf(at("out"))).toMatchObject([{ status: "not-found", output: null }]);
  });

  test("come from globs, even in a folder with brackets in its name", async () => {
    const at = treeOf({ "in [1]/a/x.htm": "<p>one</p>", "in [1]/a/y.txt": "two" });
    await worked([at("in [1]/**/*.htm"), at("in [1]/gone.pdf")], at("out"));
    expect(verdictsOf(at("out"))).toEqual({ "a/x.htm": "ok", "gone.pdf": "io" });
  });

  test("keep their names when later runs add inputs", async () => {
    const at = treeOf({ "in/2023/x": "one", "in/2023/sub/x": "two", "in/2024/x": "three" });
    await worked(at("in/2023"), at("out"));
    expect(await worked(at("in/2023/sub"), at("out"))).toEqual([]);
    expect(await worked(at("in"), at("out"))).toEqual(["../2024/x"]);
    expect(outputsOf(at("out"))).toEqual({ "x.txt": "one", "sub/x.txt": "two", "_parent/2024/x.txt": "three" });
  });

  test.each(["in", "in/out", "."])("never become or replace inputs, with the out-dir at %s", async (outDir) => {
    const at = treeOf({ "in/x": "one", "in/x.txt": "two" });
    expect(await worked(at("in"), at(outDir))).toEqual(["x", "x.txt"]);
    expect(await worked([at("in"), at("in/**")], at(outDir))).toEqual([]);
    const texts = resultsOf(at(outDir)).map(({ output }) => outputsOf(at(outDir))[output]);
    expect(texts).toEqual(["one", "two"]);
    expect(fs.readFileSync(at("in/x.txt"), "utf8")).toBe("two");
  });

  test("spare an input behind a link, and one of an earlier run", async () => {
    const at = treeOf({ "in/x": "one", "out/x.txt": "two", "out/y.txt": "three", "in/y": "four" });
    fs.symlinkSync(at("out/x.txt"), at("in/link"));
    await worked([at("in/x"), at("in/link")], at("out"));
    await worked(at("out/y.txt"), at("out"));
    await worked(at("in/y"), at("out"));
    expect(outputsOf(at("out"))).toMatchObject({ "x.txt": "two", "y.txt": "three" });
    expect(Object.values(verdictsOf(at("out")))).toEqual(["ok", "ok", "ok", "ok"]);
  });

  test("have names that differ on any file system, and fit", () => {
    const parts = ["x", "X", "x.ndjson", "results", "é", "e\u0301", "..", "_parent", ".pagewise", "ü".repeat(127)];
    const path = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((path) => path.join("/"));
    const outDir = treeOf({})();
    const property = fc.property(fc.uniqueArray(path, { maxLength: 30 }), (inputs) => {
      const names = new Names(outDir);
      const outputs = inputs.map((input) => names.claim(input, ".ndjson"));
      for (const part of outputs.flatMap((output) => output.split("/"))) {
        expect(part !== ".." && Buffer.byteLength(part) <= 255).toBe(true);
      }
      const all = ["results.ndjson", ".pagewise", ...outputs].map((name) => `${name.normalize().toLowerCase()}/`);
      for (const name of all) expect(all.filter((other) => other.startsWith(name))).toHaveLength(1);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("resuming", () => {
  test("redoes what changed or vanished, and nothing else", async () => {
    const at = treeOf({ "in/a": "one", "in/b": "two", "in/c": "three", "in/d": "four", "in/e\u2028\n": "five" });
    fs.utimesSync(at("in/a"), 1, 1);
    await worked(at("in"), at("out"));
    fs.writeFileSync(at("in/a"), "uno");
    fs.utimesSync(at("in/a"), 1, 1);
    fs.rmSync(at("out/b.txt"));
    fs.writeFileSync(at("out/c.txt"), "");
    expect(await worked(at("in"), at("out"), { timeLimit: 99, sort: false, limits: {} })).toEqual(["a", "b", "c"]);
    expect(outputsOf(at("out"))).toMatchObject({ "a.txt": "uno", "b.txt": "two", "c.txt": "three" });
    expect(await worked(at("in"), at("out"), { keepHyphens: true })).toHaveLength(5);
    expect(resultsOf(at("out"))).toHaveLength(5);
  });

  test("notices a plugin's options and the files that it imports", async () => {
    const at = treeOf({
      "in/a": "one",
      "plugin.mjs": 'import { name } from "./name.mjs"; export default () => ({ name });',
      "name.mjs": 'export const name = "first";',
    });
    const run = (options = {}) => worked(at("in"), at("out"), { plugins: [{ module: at("plugin.mjs"), options }] });
    await run();
    expect(await run()).toEqual([]);
    fs.writeFileSync(at("name.mjs"), 'export const name = "second";');
    expect(await run()).toEqual(["a"]);
    expect(await run({ pattern: /a/ })).toEqual(["a"]);
    expect(await run({ pattern: /b/ })).toEqual(["a"]);
  });

  test("leaves no output for an input that now fails, which is retried only if asked", async () => {
    const at = treeOf({ "in/a": "one" });
    await worked(at("in"), at("out"));
    fs.writeFileSync(at("in/a"), gzipSync("one").subarray(0, 10));
    await worked(at("in"), at("out"));
    expect([outputsOf(at("out")), verdictsOf(at("out"))]).toEqual([{}, { a: "damaged" }]);
    expect(await batch(at("in"), { outDir: at("out") })).toMatchObject({ unchanged: 1, failed: 1 });
    expect(await worked(at("in"), at("out"), { retryFailed: true })).toEqual(["a"]);
  });

  test("gets over a torn last line", async () => {
    const at = treeOf({ "in/a": "one", "in/b": "two" });
    await worked(at("in"), at("out"));
    fs.truncateSync(at("out/results.ndjson"), fs.statSync(at("out/results.ndjson")).size - 20);
    expect(await worked(at("in"), at("out"))).toEqual(["b"]);
    expect(verdictsOf(at("out"))).toEqual({ a: "ok", b: "ok" });
    expect(outputsOf(at("out"))).toEqual({ "a.txt": "one", "b.txt": "two" });
  });

  test("follows inputs that moved with the out-dir, or are reached through a link", async () => {
    const at = treeOf({ "old/in/a": "one" });
    await worked(at("old/in"), at("old/out"));
    fs.renameSync(at("old"), at("new"));
    expect(await worked(at("new/in"), at("new/out"))).toEqual([]);
    fs.symlinkSync(at("new/in"), at("link"));
    expect(await worked(at("link"), at("new/out"))).toEqual([]);
  });

  test.each([
    ['{"version":2}\n', /version 2.*upgrade Pagewise/],
    ["my notes\n", /line 1 is not the result of a batch/],
    ['{"version":1,"input":"a","status":"ok","output":"../in/a"}\n', /line 1 is not the result of a batch/],
  ])("refuses and keeps results that hold %j", async (text, message) => {
    const at = treeOf({ "in/a": "one", "out/results.ndjson": text });
    await expect(worked(at("in"), at("out"))).rejects.toThrow(message);
    expect(fs.readFileSync(at("out/results.ndjson"), "utf8")).toBe(text);
  });

  test("is refused while another run lasts, and works once that is aborted", async () => {
    const at = treeOf({ "in/a.txt": "one", "in/b.txt": "once" });
    const stop = new AbortController();
    const first = worked(at("in/*.txt"), at("out"), { plugins, signal: stop.signal });
    await until(() => fs.existsSync(at("in/b.txt.pid")));
    await expect(worked(at("in/*.txt"), at("out"))).rejects.toThrow(/another batch .* is writing there/);
    stop.abort(new Error("enough"));
    await expect(first).rejects.toThrow("enough");
    expect(await worked(at("in/*.txt"), at("out"), { plugins })).toEqual(["b.txt"]);
  });

  test("stops a run whose lock was taken over", async () => {
    const at = treeOf({ "in/a": "one", "in/b": "two" });
    const onResult = () => fs.rmSync(at("out/.pagewise"), { recursive: true });
    await expect(batch(at("in"), { outDir: at("out"), workers: 1, onResult })).rejects.toThrow(/taken it over/);
    expect(verdictsOf(at("out"))).toEqual({ a: "ok" });
  });
});

describe("a file fails alone", () => {
  test.each([
    ["spin", "time-limit", { timeLimit: 3 }],
    ["sleep", "time-limit", { timeLimit: 3 }],
    ["heap", "memory-limit", { memoryLimit: 200 }],
    ["leap", "memory-limit", { memoryLimit: 200 }],
    ["buffers", "memory-limit", { memoryLimit: 200 }],
    ["exit", "crashed", {}],
    ["kill", "crashed", {}],
  ])("%s: %s", async (deed, code, limits) => {
    const at = treeOf({ "in/a": deed, "in/b": "fine" });
    await worked(at("in"), at("out"), { plugins, ...limits });
    expect([verdictsOf(at("out")), outputsOf(at("out"))]).toEqual([{ a: code, b: "ok" }, { "b.txt": "fine" }]);
  });

  test("and is not blamed for what earlier ones left behind", async () => {
    const at = treeOf({ "in/a": "leak", "in/b": "leak" });
    await worked(at("in"), at("out"), { plugins, memoryLimit: 200 });
    expect(verdictsOf(at("out"))).toEqual({ a: "ok", b: "ok" });
  });

  test("and is tried again under another limit", async () => {
    const at = treeOf({ "in/a": "once" });
    await worked(at("in/a"), at("out"), { plugins, timeLimit: 3 });
    expect(await worked(at("in/a"), at("out"), { plugins, timeLimit: 3 })).toEqual([]);
    await worked(at("in/a"), at("out"), { plugins, timeLimit: 60 });
    expect(verdictsOf(at("out"))).toEqual({ a: "ok" });
  });

  test("or is written and marked as damaged", async () => {
    const at = treeOf({ "in/a": "lose" });
    await worked(at("in"), at("out"), { plugins });
    const warning = { severity: "loss", code: "lost-stream", message: "a stream is cut", pages: [0, 2] };
    expect(resultsOf(at("out"))).toMatchObject([{ status: "damaged", output: "a.txt", warnings: [warning] }]);
  });
});

test("a password leaves no trace, and what lacked it is tried again", async () => {
  const at = treeOf({ "in/a": "locked", "in/b": "open" });
  await worked(at("in"), at("out"), { plugins, password: "guess" });
  expect(await worked(at("in"), at("out"), { plugins, password: "opensesame" })).toEqual(["a"]);
  expect(await worked(at("in"), at("out"), { plugins })).toEqual([]);
  expect(fs.readFileSync(at("out/results.ndjson"), "utf8")).not.toMatch(/guess|opensesame/);
});

test.each<[Partial<BatchOptions>, RegExp]>([
  [{ format: "docx" }, /no format "docx"/],
  [{ pages: "x" }, /not a page range/],
  [{ section: "Item 1", pages: "0" }, /choose one/],
  [{ section: "Item 1", raw: true }, /raw/],
  [{ timeLimit: 0 }, /time limit/],
  [{ workers: 0 }, /workers/],
  [{ plugins: [{ name: "object" } as never] }, /\{ module, options \}/],
])("%j is refused before anything is written", async (options, message) => {
  const at = treeOf({ "in/a": "one" });
  await expect(worked(at("in"), at("out"), options)).rejects.toThrow(message);
  expect(fs.existsSync(at("out"))).toBe(false);
});

describe("mistakes lose nothing", () => {
  test.each([{ printed: "1,," }, { run: 2 }, { raw: true, format: "json" }, { outDir: 3 }])("%j", async (options) => {
    const at = treeOf({ a: "one" });
    await worked(at("a"), at("out"));
    await expect(worked(at("a"), at("out"), options)).rejects.toMatchObject({ code: "usage" });
    expect(outputsOf(at("out"))).toEqual({ "a.txt": "one" });
  });

  test("a failure deletes only what a batch wrote", async () => {
    const at = treeOf({ a: "one", "out/a.txt": "my notes" });
    await worked(at("a"), at("out"), { section: "Item 7" });
    expect(outputsOf(at("out"))).toEqual({ "a.txt": "my notes" });
  });

  test("inputs that are not strings are wrong usage", async () => {
    await expect(worked(undefined, treeOf({})("out"))).rejects.toMatchObject({ code: "usage" });
  });
});

test('"auto" workers do the work', async () => {
  const at = treeOf({ a: "one" });
  expect(await worked(at("a"), at("out"), { workers: "auto" })).toEqual(["a"]);
});

test.skipIf(process.platform === "win32")("a name with backslashes and dots can be resumed", async () => {
  const at = treeOf({ "in/a\\..\\b": "one" });
  expect([await worked(at("in"), at("out")), await worked(at("in"), at("out"))]).toEqual([["a\\..\\b"], []]);
});

test("each link is followed once, however many paths lead to it", async () => {
  const depth = 8;
  const at = treeOf({ [`${depth}/x`]: "one" });
  for (let level = 0; level < depth; level++) {
    fs.mkdirSync(at(`${level}`));
    for (const name of ["a", "b"]) fs.symlinkSync(`../${level + 1}`, at(`${level}/${name}`));
  }
  expect(await worked(at("0"), at("out"))).toEqual(["a/a/a/a/a/a/a/a/x", "a/a/a/a/a/a/a/b/x"]);
});
