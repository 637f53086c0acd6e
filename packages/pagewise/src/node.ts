export * from "./index.ts";
export { writeAtomically } from "./platform/atomic-file.ts";
