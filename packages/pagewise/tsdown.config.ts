import { nodeAndBrowser } from "../../tsdown.base.ts";

export default nodeAndBrowser(
  {
    entry: {
      index: "src/node.ts",
      "page-worker": "src/workers/page-worker.ts",
      "batch-process": "src/batch/batch-process.ts",
      "batch-worker": "src/batch/batch-worker.ts",
    },
  },
  { entry: { index: "src/index.ts" } },
);
