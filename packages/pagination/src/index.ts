export * from "./pages/index.ts";
export * from "./sections/index.ts";
