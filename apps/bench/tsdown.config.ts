import { library } from "../../tsdown.base.ts";

export default library({ entry: { bench: "src/bench.ts", driver: "src/tools/driver.ts" }, dts: false });
