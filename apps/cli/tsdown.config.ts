import { writeFileSync } from "node:fs";
import license from "rollup-plugin-license";
import { library } from "../../tsdown.base.ts";
import { viewerBuilds } from "./tsdown.viewer.ts";

/** The library starts its threads and processes from files that lie beside its own. */
const SIBLINGS = ["page-worker", "batch-process", "batch-worker"];

// One CommonJS bundle starts much sooner than the packages would through the ES module loader.
const command = library({
  entry: {
    pagewise: "src/pagewise.ts",
    ...Object.fromEntries(SIBLINGS.map((name) => [name, `../../packages/pagewise/dist/${name}.js`])),
  },
  format: "cjs",
  outExtensions: () => ({ js: ".js" }),
  dts: false,
  deps: { onlyBundle: false },
  checks: { legacyCjs: false },
  plugins: [license({ thirdParty: { output: "dist/THIRD-PARTY-LICENSES" } })],
  hooks: { "build:done": () => writeFileSync("dist/package.json", '{ "type": "commonjs" }\n') },
});

export default [command, ...viewerBuilds];
