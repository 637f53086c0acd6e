/** Shorter inputs are done before V8 has optimized anything. */
const LONG_INPUT_BYTES = 200_000;

/**
 * Has V8 inline less, so that its optimized code is ready sooner: one file is a sprint, most of which
 * is run before that. Call it once the reader is loaded, as code stored under other flags is rejected.
 */
export function compileSoonerFor(input: Uint8Array): void {
  if (input.length < LONG_INPUT_BYTES) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}
