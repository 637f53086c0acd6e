// Run by the build, with the samples' paths: takes the command through its usual jobs and stores the compiled code.
import { loadMain, saveCode } from "./cached-loader.ts";

async function warmUp(samples: readonly string[]): Promise<void> {
  for (const sample of samples) await loadMain().main([sample]);
  saveCode();
}

void warmUp(process.argv.slice(2));
