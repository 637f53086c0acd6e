import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  MISBEHAVING_PLUGIN,
  outputsOf,
  startPagewise,
  treeOf,
  until,
  verdictsOf,
} from "../../../test/support/batch.ts";
import { pagewise } from "../../../test/support/cli.ts";
import { barLine, closingLine } from "../src/batch/progress.ts";

test.each(["\ufeffa b\r\n\r\nc\r\n", "a b\0c\0"])("takes the list %j on stdin", (input) => {
  const at = treeOf({ "a b": "one", c: "two", d: "three" });
  const run = pagewise(["batch", "--out-dir", "out"], { cwd: at(), input });
  expect(run).toMatchObject({ code: 0, out: "", err: expect.stringMatching(/^pagewise: 2 files: 2 ok \(.*\)\n$/) });
  expect(outputsOf(at("out"))).toEqual({ "a b.txt": "one", "c.txt": "two" });
});

test.each([Buffer.from("\ufeffab", "utf16le"), Buffer.from("ab\r\n", "utf16le"), "%PDF-1.7\na\n"])(
  "refuses what is no list in UTF-8, case %#",
  (input) => {
    const run = pagewise(["batch", "--out-dir", "out"], { cwd: treeOf({ a: "one", ab: "two" })(), input });
    expect(run).toMatchObject({ code: 2, err: expect.stringContaining("a list of names in UTF-8") });
  },
);

test.each([
  [["damaged"], 3, "1 damaged"],
  [["damaged", "missing"], 1, "missing: cannot read it: no such file"],
  [["fine", "--section", "Item 7"], 1, "1 not found"],
  [["missing"], 1, "no files were found at missing"],
  [["fine", "--time-limit", "soon"], 2, "a number above 0"],
  [["fine", "--out-dir", "fine"], 1, "not a directory"],
  [["hungry", "--memory-limit", "100"], 1, "hungry: it took more than 100 MB"],
])("%j exits with %i", (args, code, message) => {
  const at = treeOf({ fine: "text", damaged: "lose", hungry: "leap" });
  const run = pagewise(["batch", "--out-dir", "out", "--plugin", MISBEHAVING_PLUGIN, ...args], { cwd: at() });
  expect(run).toMatchObject({ code, err: expect.stringContaining(message) });
  expect(run.err).toMatch(/^(pagewise: .*\n)+$/);
});

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
] as const)("resumes after %s, which leaves no worker behind", async (signal, code) => {
  const at = treeOf({ a: "one", b: "once", c: "three" });
  const args = ["batch", "a", "b", "c", "--out-dir", "out", "--workers", "1", "--plugin", MISBEHAVING_PLUGIN];
  const first = startPagewise(args, at());
  const pid = await until(() => existsSync(at("b.pid")) && readFileSync(at("b.pid"), "utf8"));
  first.child.kill(signal);
  expect(await first.exited).toBe(code);
  await until(() => !isRunning(Number(pid)));

  expect(pagewise(args, { cwd: at() })).toMatchObject({ code: 0, err: expect.stringContaining("1 unchanged") });
  expect(verdictsOf(at("out"))).toEqual({ a: "ok", b: "ok", c: "ok" });
  expect(outputsOf(at("out"))).toEqual({ "a.txt": "one", "b.txt": "once", "c.txt": "three" });
});

test("says how to get the queue's package, and needs it for --queue only", () => {
  const at = treeOf({ a: "one" });
  const hook = `export const resolve = (name, context, next) => next(name.replace("@pagewise/queue", "absent"), context);`;
  writeFileSync(at("hook.mjs"), hook);
  writeFileSync(at("hide.mjs"), 'import { register } from "node:module"; register("./hook.mjs", import.meta.url);');
  const options = { cwd: at(), env: { ...process.env, NODE_OPTIONS: "--import ./hide.mjs" } };
  expect(pagewise(["batch", "a", "--out-dir", "out"], options).code).toBe(0);
  const run = pagewise(["batch", "a", "--out-dir", "out", "--queue", "none"], options);
  expect(run).toMatchObject({ code: 2, err: expect.stringContaining("npm install @pagewise/queue") });
});

test("the rate and the time left count only this run's work", () => {
  const summary = { total: 1000, finished: 500, unchanged: 400, ok: 490, damaged: 0, notFound: 8, failed: 2 };
  expect(barLine(summary, 50)).toBe("[##########----------] 500/1000  2.0 files/s  4 min 10 s left  2 failed");
  expect(closingLine(summary, 50)).toBe(
    "1000 files: 490 ok, 8 not found, 2 failed, 500 to do (100 in 50 s at 2.0 files/s, 400 unchanged)",
  );
});

function isRunning(pid: number) {
  try {
    // A container may never reap an orphan.
    return process.platform === "linux"
      ? !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z")
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}
