import { library } from "../../tsdown.base.ts";

export default library({ entry: { pagewise: "src/pagewise.ts" }, dts: false });
