import type { PluginFactory } from "@pagewise/core";
import { readingOrder } from "./reading-order.ts";

export { type OrderOptions, readingOrder, sortPage } from "./reading-order.ts";

export const orderPlugins: readonly PluginFactory[] = [readingOrder];
