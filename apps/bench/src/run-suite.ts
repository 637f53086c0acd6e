import { statSync } from "node:fs";
import { Presets, SingleBar } from "cli-progress";
import { open } from "pagewise";
import type { Item, Measurement, Result, Row, Settings, Suite } from "./types.ts";

/** Runs each of the suite's tools in turn on the same items. */
export async function runSuite(name: string, suite: Suite, settings: Settings): Promise<Result> {
  const items = suite.items(settings);
  if (items.length === 0) throw new Error(`${settings.folder} has no files for the ${name} suite`);
  const tools = suite.tools.filter((tool) => settings.only?.includes(tool.name.split(" ")[0]) ?? true);
  const measurements = new Map<string, Measurement>();
  const bar = new SingleBar(
    { format: `${name} {bar} {value}/{total} {tool}`, clearOnComplete: true },
    Presets.shades_classic,
  );
  bar.start(tools.length, 0, { tool: "" });
  try {
    for (const [done, tool] of tools.entries()) {
      bar.update(done, { tool: tool.name });
      const measurement = await tool.measure(name, items, settings);
      if (measurement) measurements.set(tool.name, measurement);
    }
  } finally {
    bar.stop();
  }
  for (const tool of tools) if (!measurements.has(tool.name)) console.error(`skipped ${tool.name}: ${tool.install}`);

  let units = 0;
  for (const item of items) units += await unitsOf(item, suite.unit);
  const rows = [...measurements].map(([tool, { loadSeconds, passSeconds, peakMegabytes, outputs }]): Row => {
    const seconds = Math.min(...passSeconds);
    return {
      tool,
      seconds,
      freshSeconds: loadSeconds + passSeconds[0],
      millisecondsPerUnit: (1000 * seconds) / units,
      peakMegabytes,
      failures: outputs.filter((output) => output === null).length,
      scores: suite.score?.(outputs, items, settings, measurements.get("pymupdf")?.outputs) ?? {},
    };
  });
  return { suite: name, about: suite.about, files: items.length, unit: suite.unit, units, rows };
}

async function unitsOf({ path }: Item, unit: Suite["unit"]): Promise<number> {
  if (unit === "file") return 1;
  if (unit === "MB") return statSync(path).size / 1e6;
  return open(path).then(
    ({ pageCount }) => pageCount,
    () => 0,
  );
}
