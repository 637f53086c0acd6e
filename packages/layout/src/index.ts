export * from "./order/index.ts";
export * from "./segment/index.ts";
export * from "./structure/index.ts";
export * from "./tables/index.ts";
