import { expect, test } from "vitest";
import { pagewise } from "../../../test/support/cli.ts";

const FILING = "examples/filing.htm";

test("section writes text, or JSON around any format", () => {
  expect(pagewise(["section", "properties", FILING]).out).toMatch(/^Item 2\. Properties\n/);
  expect(JSON.parse(pagewise(["section", "Item 1A", FILING, "--json", "--format", "markdown"]).out)).toMatchObject({
    pages: ["2", "3"],
    text: expect.stringMatching(/^#+ Item 1A/),
  });
});

test("a section that is not there fails with the nearest titles", () => {
  const err = expect.stringMatching(/^pagewise: .*filing.htm: there is no section "Item 3"; the nearest are "Item 2\./);
  expect(pagewise(["section", "Item 3", FILING])).toEqual({ code: 1, out: "", err });
});

test("toc says when it finds nothing", () => {
  expect(pagewise(["toc", "-"], { input: "words" }).err).toContain("<stdin>: warning: no contents");
});

test("toc writes a table or JSON", () => {
  expect(pagewise(["toc", FILING]).out).toMatch(/^2 +3 +Item 2\. Properties$/m);
  expect(JSON.parse(pagewise(["toc", FILING, "--json"]).out)[0]).toMatchObject({
    title: "PART I",
    level: 1,
    label: "2",
  });
});
