import { nodeAndBrowser } from "../../tsdown.base.ts";

export default nodeAndBrowser(
  { entry: { index: "src/node.ts", "page-worker": "src/workers/page-worker.ts" } },
  { entry: { index: "src/index.ts" } },
);
