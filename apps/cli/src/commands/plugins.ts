import type { Command } from "commander";
import { HOOK_NAMES, loadRegistry, type Plugin } from "pagewise";
import { addFlags, type Flags, optionsOf, pluginFlags } from "../flags.ts";
import { writeOutput } from "../output.ts";
import { tabulate } from "../terminal.ts";

export function addPluginsCommand(program: Command): void {
  addFlags(program.command("plugins"), pluginFlags())
    .description("list the plugins, in the order they run")
    .action(async (flags: Flags) => {
      const registry = await loadRegistry(optionsOf(flags));
      const rows = HOOK_NAMES.flatMap((hook) =>
        registry.hooks(hook).map(({ plugin }) => [hook, plugin.name, when(plugin)]),
      );
      await writeOutput(tabulate([["hook", "plugin", "runs for"], ...rows]));
    });
}

function when({ formatter, provides }: Plugin): string {
  return formatter ? `--format ${formatter.format}` : (provides ?? "");
}
