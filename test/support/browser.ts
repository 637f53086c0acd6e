import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** A tab in a new headless Chromium. Without one, the running test is skipped and says so. */
export async function openTab(skip) {
  if (!executablePath) {
    console.warn("Skipping a browser test: put chromium on PATH, or name it in CHROMIUM.");
    skip();
  }
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 1400, height: 1000 } });
}
