import type { UserConfig } from "tsdown";
import { nodeAndBrowser } from "../../tsdown.base.ts";
import { generateData } from "./build/generate-data.ts";
import { splitPdfjs } from "./build/split-pdfjs.ts";

await generateData();

const bundlePdfjs: UserConfig = {
  plugins: [splitPdfjs()],
  treeshake: { manualPureFunctions: ["getLookupTableFactory"] },

  // What every file needs loads as one module.
  outputOptions: { codeSplitting: { groups: [{ name: "reader", test: /(?<!\.d\.ts)$/, tags: ["$initial"] }] } },
  report: false,
};

export default nodeAndBrowser(
  {
    ...bundlePdfjs,
    copy: [
      { from: "node_modules/pdfjs-dist/LICENSE", to: "dist/licenses/pdfjs" },
      { from: "node_modules/pdfjs-dist/cmaps/LICENSE", to: "dist/licenses/cmaps" },
    ],
  },
  bundlePdfjs,
);
