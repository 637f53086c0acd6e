import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import license from "rollup-plugin-license";
import { library } from "../../tsdown.base.ts";
import { viewerBuilds } from "./tsdown.viewer.ts";

/** The library starts its threads and processes from files that lie beside its own. */
const SIBLINGS = ["page-worker", "batch-process", "batch-worker"];
const HOT_PACKAGES = /packages[\\/](?!pagewise|queue)\w+[\\/]dist/;
const WARM_UP_SAMPLES = ["../../examples/report.pdf", "../../examples/filing.htm"];

/** See src/start/cached-loader.ts. */
const importThroughFile = {
  name: "import-through-file",
  renderChunk: (code: string) => code.replace(/(?<![\w.$])import\(/g, 'require("./import.js")('),
};

function finish(): void {
  writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
  writeFileSync("dist/import.js", "module.exports = (specifier) => import(specifier);\n");
  // Code that is stored under other V8 flags than the user's would be rejected.
  const env = { ...process.env, NODE_OPTIONS: "" };
  execFileSync(process.execPath, ["dist/warm-up.js", ...WARM_UP_SAMPLES], { env });
  rmSync("dist/warm-up.js");
}

// One CommonJS bundle starts much sooner than the packages would through the ES module loader.
const command = library({
  entry: {
    pagewise: "src/start/pagewise.ts",
    "warm-up": "src/start/warm-up.ts",
    main: "src/main.ts",
    ...Object.fromEntries(SIBLINGS.map((name) => [name, `../../packages/pagewise/dist/${name}.js`])),
  },
  format: "cjs",
  outExtensions: () => ({ js: ".js" }),
  dts: false,
  minify: true,
  // A call from one CommonJS chunk to another goes through a getter, so the packages' hot code stays together.
  outputOptions: { codeSplitting: { groups: [{ name: "packages", test: HOT_PACKAGES, tags: ["$initial"] }] } },
  deps: { onlyBundle: false },
  checks: { legacyCjs: false },
  plugins: [importThroughFile, license({ thirdParty: { output: "dist/THIRD-PARTY-LICENSES" } })],
  // pdf.js and the CMaps come already bundled into the reader, so the licence plugin does not see them.
  copy: ["../../packages/pdf/dist/licenses"],
  hooks: { "build:done": finish },
});

export default [command, ...viewerBuilds];
