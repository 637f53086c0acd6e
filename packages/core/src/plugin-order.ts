import { PagewiseError } from "./errors.ts";
import type { Plugin } from "./plugin.ts";

/** The plugins in the order given, moved only as far as `before` and `after` demand. */
export function orderPlugins(plugins: readonly Plugin[]): Plugin[] {
  const ordered = new Set<Plugin>();
  const place = (plugin: Plugin, waiting: readonly Plugin[]): void => {
    if (ordered.has(plugin)) return;
    if (waiting.includes(plugin)) {
      const cycle = [...waiting.slice(waiting.indexOf(plugin)), plugin].map(({ name }) => `"${name}"`);
      throw new PagewiseError("plugin", `plugins wait for each other: ${cycle.join(" after ")}; drop one constraint`);
    }
    for (const other of plugins) {
      if (plugin.after?.includes(other.name) || other.before?.includes(plugin.name)) place(other, [...waiting, plugin]);
    }
    ordered.add(plugin);
  };
  for (const plugin of plugins) place(plugin, []);
  return [...ordered];
}
