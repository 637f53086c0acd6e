import { library } from "../../tsdown.base.ts";
import { viewerBuilds } from "./tsdown.viewer.ts";

export default [library({ entry: { pagewise: "src/pagewise.ts" }, dts: false }), ...viewerBuilds];
