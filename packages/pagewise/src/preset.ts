import {
  createRegistry,
  messageOf,
  PagewiseError,
  type Plugin,
  type PluginFactory,
  type Registry,
  withDefaults,
} from "@pagewise/core";
import { jsonFormatter, markdownPlugins, ndjsonFormatter, textFormatter } from "@pagewise/formatters";
import { orderPlugins, segmentPlugins, structurePlugins, tablePlugins } from "@pagewise/layout";
import { markupPlugins } from "@pagewise/markup";
import { pageMapPlugins, sectionPlugins } from "@pagewise/pagination";
import { pdfPlugins } from "@pagewise/pdf";
import { importModule } from "#platform";
import { isPluginModule, type PluginModule, type PluginOptions } from "./options.ts";

const BUILT_IN: readonly PluginFactory[] = [
  ...pdfPlugins,
  ...segmentPlugins,
  ...tablePlugins,
  ...orderPlugins,
  ...structurePlugins,
  ...pageMapPlugins,
  ...sectionPlugins,
  textFormatter,
  jsonFormatter,
  ndjsonFormatter,
  ...markdownPlugins,
];

let defaultRegistry: Registry | undefined;

/** The default preset, with the plugins that the options add, configure or switch off. */
export async function loadRegistry(options: PluginOptions = {}): Promise<Registry> {
  const { plugins = [], without = [], configure = {} } = options;
  if (plugins.length + without.length + Object.keys(configure).length === 0) {
    defaultRegistry ??= assemble([], options);
    return defaultRegistry;
  }
  const added = await Promise.all(plugins.map((plugin) => (isPluginModule(plugin) ? loadPlugin(plugin) : plugin)));
  return assemble(added.flat(), options);
}

function assemble(added: readonly Plugin[], { without = [], configure = {} }: PluginOptions): Registry {
  const unused = new Set([...without, ...Object.keys(configure)]);
  const build = (factory: PluginFactory): Plugin[] => {
    const plugin = factory();
    unused.delete(plugin.name);
    if (without.includes(plugin.name)) return [];
    if (!Object.hasOwn(configure, plugin.name)) return [plugin];
    if (factory.length === 0) withDefaults(plugin.name, {}, configure[plugin.name]);
    return [factory(configure[plugin.name] as never)];
  };
  // The markup reader takes any text, so users' readers get their turn before it.
  const plugins = [...BUILT_IN.flatMap(build), ...added, ...markupPlugins.flatMap(build)];
  for (const name of unused) {
    const isAdded = added.some((plugin) => plugin.name === name);
    const remedy = isAdded ? "give yours its options by its module's path" : "`pagewise plugins` lists them";
    throw new PagewiseError("usage", `no built-in plugin is named "${name}"; ${remedy}`);
  }
  return createRegistry(plugins);
}

async function loadPlugin({ module, options }: PluginModule): Promise<Plugin | Plugin[]> {
  try {
    const exported = (await importModule(module)).default;
    if (exported === undefined) throw new Error("its default export must be a function that returns the plugin");
    const made: Plugin | Plugin[] = typeof exported === "function" ? await exported(options) : exported;
    if ([made].flat().some((plugin) => !plugin?.name)) throw new Error("a plugin must be an object with a name");
    return made;
  } catch (cause) {
    throw new PagewiseError("plugin", `cannot load the plugin ${module}: ${messageOf(cause)}`, { cause });
  }
}
