import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import bates from "../examples/plugins/bates.mjs";
import chunks from "../examples/plugins/chunks.mjs";
import watermark from "../examples/plugins/watermark.mjs";
import { convert } from "../packages/pagewise/dist/index.js";
import { pagewise } from "./support/cli.ts";
import { scratchFolder } from "./support/files.ts";
import { pdfOf, textAt } from "./support/pdf.ts";

const sixPages = (content) => pdfOf([..."abcdef"].map(content));
const stamped = sixPages(
  (letter, i) =>
    textAt(72, 300, `Memo ${letter}`) + textAt(300, 760, `Confidential ACME_00012${i} produced under order`),
);
const marked = sixPages((letter) => `BT /B 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET ${textAt(72, 100, letter)}`);
const lastChunk = {
  headings: ["Annual Report", "Outlook"],
  pages: ["5"],
  text: expect.stringMatching(/^We expect.*timetables\.$/),
};

const CASES = [
  {
    factory: bates,
    input: stamped,
    options: { printed: "ACME_000122..ACME_000123" },
    check: (out) => expect(out.match(/Memo ./g)).toEqual(["Memo c", "Memo d"]),
  },
  {
    factory: watermark,
    input: marked,
    options: {},
    check: (out) => expect(out).toBe("a\n\nb\n\nc\n\nd\n\ne\n\nf\n\n"),
  },
  {
    factory: chunks,
    input: readFileSync("examples/report.pdf"),
    options: { format: "chunks" },
    check: (out) => expect(JSON.parse(out.trimEnd().split("\n").at(-1))).toEqual(lastChunk),
  },
];

describe.each(CASES)("$factory.name", ({ factory, input, options, check }) => {
  const flags = [
    "--plugin",
    `examples/plugins/${factory.name}.mjs`,
    ...Object.entries(options).flatMap(([key, value]) => [`--${key}`, value]),
  ];

  test("works through the library", async () => {
    check(await convert(input, { ...options, plugins: [factory()] }));
  });

  test.each(["1", "2"])("works through --plugin with --workers %s", (workers) => {
    check(pagewise(["-", ...flags, "--workers", workers], { input }).out);
  });

  test("works in a batch", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "in.pdf"), input);
    expect(pagewise(["batch", join(folder, "in.pdf"), "--out-dir", join(folder, "out"), ...flags]).code).toBe(0);
    const { output } = JSON.parse(readFileSync(join(folder, "out/results.ndjson"), "utf8"));
    check(readFileSync(join(folder, "out", output), "utf8"));
  });
});

test("--set gives a plugin module its options", () => {
  const module = "examples/plugins/watermark.mjs";
  const { out } = pagewise(["-", "--plugin", module, "--set", `${module}.text=b`, "--pages", "0-2"], { input: marked });
  expect(out).toBe("a\n\nc\n\n");
});
