import type { UserConfig } from "tsdown";

/** How a package is built: ESM and types in `dist`, with its dependencies left outside. */
export function library(overrides: UserConfig = {}): UserConfig {
  return {
    entry: { index: "src/index.ts" },
    format: "esm",
    platform: "node",
    target: "node20.19",
    fixedExtension: false,
    dts: true,
    ...overrides,
  };
}

/** A build for Node and one in `dist/browser`; the package's `imports` conditions pick the code for each. */
export function nodeAndBrowser(node: UserConfig = {}, browser: UserConfig = node): UserConfig[] {
  return [library(node), library({ ...browser, platform: "browser", outDir: "dist/browser", dts: false })];
}
