import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openTab } from "../../../test/support/browser.ts";
import { pagewise } from "../../../test/support/cli.ts";
import { scratchFolder } from "../../../test/support/files.ts";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";

const HOSTILE = "</script><img id=injected src=x><!--";

async function inspect(name, content, skip) {
  const folder = scratchFolder();
  const [input, output] = [name, "out.html"].map((file) => join(folder, file));
  writeFileSync(input, content);
  expect(pagewise(["inspect", input, "-o", output])).toEqual({ code: 0, out: "", err: "" });
  const tab = await openTab(skip);
  const problems = [];
  tab.on("pageerror", (error) => problems.push(error.message));
  tab.on("request", (request) => /^(blob|data):|out\.html$/.test(request.url()) || problems.push(request.url()));
  await tab.goto(pathToFileURL(output).href);
  return { tab, problems };
}

test("draws only the pages in view, with overlays to switch and fonts on hover", async ({ skip }) => {
  const pages = Array.from({ length: 300 }, (_, i) => textAt(72, 200, HOSTILE, "B", 20) + textAt(300, 760, `${i + 1}`));
  const { tab, problems } = await inspect("long.pdf", pdfOf(pages), skip);
  const canvas = await tab.waitForSelector("#page-0 canvas.painted");
  const hasInk = (element) =>
    element.getContext("2d").getImageData(0, 0, element.width, element.height).data.includes(0);
  expect(await canvas.evaluate(hasInk)).toBe(true);
  expect(await tab.locator("canvas").count()).toBeLessThan(20);
  expect(await tab.locator("#plot .chosen").count()).toBe(300);

  await tab.locator("#page-0 .spans rect").first().hover();
  expect(await tab.textContent("#tip")).toContain(`${HOSTILE}\nHelvetica-Bold, 20 pt`);
  expect(await tab.isVisible("#page-0 .lines")).toBe(false);
  await tab.getByLabel("Lines").check();
  expect(await tab.isVisible("#page-0 .lines")).toBe(true);

  await tab.locator("#page-299").scrollIntoViewIfNeeded();
  await tab.waitForSelector("#page-299 canvas.painted");
  expect([await tab.locator("#injected, #page-0 canvas").count(), problems]).toEqual([0, []]);
});

test("plots the markers of a text file and lists its pages", async ({ skip }) => {
  const text = [1, 2, 3, 4].map((page) => `Some words.\n\n- ${page} -\n`).join("\f");
  const { tab, problems } = await inspect("<b>.txt", `Plain\n${text}`, skip);
  await tab.locator("#plot .chosen").nth(2).hover();
  expect(await tab.textContent("#tip")).toMatch(/^3: chosen, run 1\nfound by /);
  expect([await tab.textContent("h1"), await tab.locator("tr").count(), problems]).toEqual(["<b>.txt", 5, []]);
});
