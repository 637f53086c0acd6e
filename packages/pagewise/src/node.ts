export * from "./batch/index.ts";
export * from "./index.ts";
export { writeAtomically } from "./platform/atomic-file.ts";
