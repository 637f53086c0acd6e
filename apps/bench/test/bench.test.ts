import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/files.ts";

test("measures what is installed, skips the rest with a hint, and writes the results and a chart", () => {
  const out = scratchFolder();
  const args = ["examples", "--suite", "structured", "pagination", "--passes", "1", "--python", "no-such-python"];
  const only = ["--only", "pagewise,pymupdf,htmlparser2", "--result-path", out];
  const run = spawnSync(process.execPath, ["apps/bench/dist/bench.js", ...args, ...only], { encoding: "utf8" });
  expect(run.stderr).toBe("skipped pymupdf: conda install -c conda-forge pymupdf, then pass --python PATH\n");
  expect(run.stdout).toContain("ms/page");
  const { results } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  expect(results).toMatchObject([
    { suite: "structured", units: 5, rows: [{ tool: "pagewise", failures: 0 }] },
    { suite: "pagination", rows: [{ tool: "pagewise", failures: 0 }, { tool: "htmlparser2" }] },
  ]);
  expect(readFileSync(join(out, "chart.svg"), "utf8")).toContain(">htmlparser2</text>");
});
