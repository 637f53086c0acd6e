import type { Feature } from "./context.ts";
import { isPagewiseError, messageOf, PagewiseError } from "./errors.ts";
import type { HookName, Hooks, Plugin } from "./plugin.ts";
import { orderPlugins } from "./plugin-order.ts";

export const HOOK_NAMES: readonly HookName[] = [
  "reader",
  "glyphPass",
  "segmenter",
  "pagePass",
  "documentPass",
  "markerFinder",
  "solver",
  "gapFiller",
  "sectionFinder",
  "formatter",
];

/** The hooks that are objects, with the methods that they need. The others are functions. */
const METHODS: Partial<Record<HookName, readonly string[]>> = {
  reader: ["accepts", "open"],
  documentPass: ["summarize", "decide", "apply"],
  formatter: ["start"],
};
const LIST_MAKERS: readonly HookName[] = ["segmenter", "markerFinder", "solver"];

/** One plugin's contribution of one kind. */
export interface Contribution<Hook> {
  readonly plugin: Plugin;
  readonly hook: Hook;
  /** Runs `work` on the hook, so that what it throws names the plugin. */
  call<Result>(work: (hook: Hook) => Result): Result;
}

/** An immutable set of plugins. */
export interface Registry {
  /** In the order they run. */
  readonly plugins: readonly Plugin[];
  use(plugin: Plugin): Registry;
  without(name: string): Registry;
  /** Where only one can run, as with segmenters and solvers, the last one wins. */
  hooks<Name extends HookName>(name: Name): Contribution<Hooks[Name]>[];
  /** The features, and all that the passes which then run need in turn. */
  withNeeds(features: Iterable<Feature>): Set<Feature>;
}

export function createRegistry(declared: readonly Plugin[] = []): Registry {
  checkNames(declared);
  for (const plugin of declared) checkShape(plugin);
  const given = [...declared];
  const plugins = Object.freeze(orderPlugins(given));
  return Object.freeze<Registry>({
    plugins,
    use: (plugin) => createRegistry([...given, plugin]),
    without(name) {
      const rest = given.filter((plugin) => plugin.name !== name);
      if (rest.length < given.length) return createRegistry(rest);
      throw new PagewiseError("usage", `no plugin is named "${name}"; \`pagewise plugins\` lists them`);
    },
    hooks<Name extends HookName>(name: Name) {
      const contributions: Contribution<Hooks[Name]>[] = [];
      for (const plugin of plugins) if (plugin[name]) contributions.push(contribution(plugin, name));
      return contributions;
    },
    withNeeds(features) {
      const wants = new Set(features);
      for (let known = -1; known < wants.size; ) {
        known = wants.size;
        for (const plugin of plugins)
          if (isWanted(plugin, wants)) for (const need of plugin.needs ?? []) wants.add(need);
      }
      return wants;
    },
  });
}

/** Whether the plugin's passes run in a job that wants these features. */
export function isWanted(plugin: Plugin, wants: ReadonlySet<Feature>): boolean {
  return plugin.provides === undefined || wants.has(plugin.provides);
}

function checkNames(plugins: readonly Plugin[]): void {
  const names = new Set<string>();
  for (const plugin of plugins) {
    if (typeof plugin === "function" || typeof plugin?.name !== "string" || plugin.name === "") {
      throw new PagewiseError("plugin", "a plugin must be an object with a name; call its factory to get one");
    }
    if (names.has(plugin.name)) {
      throw new PagewiseError("plugin", `two plugins are named "${plugin.name}"; rename one or leave one out`);
    }
    names.add(plugin.name);
  }
}

/** A mistake here would otherwise do nothing, or fail far from its cause. */
function checkShape(plugin: Plugin): void {
  const refuse = (reason: string): never => {
    throw new PagewiseError("plugin", `plugin "${plugin.name}": ${reason}`);
  };
  for (const key of ["before", "after", "needs"] as const) {
    if (!Array.isArray(plugin[key] ?? [])) refuse(`${key} must be a list of names`);
  }
  const hooks = HOOK_NAMES.filter((name) => plugin[name]);
  for (const name of hooks) {
    const hook = Object(plugin[name]);
    const methods = METHODS[name];
    if (!methods && typeof hook !== "function") refuse(`its ${name} must be a function`);
    if (methods?.some((method) => typeof hook[method] !== "function")) {
      refuse(`its ${name} must be an object with ${methods.map((method) => `${method}()`).join(", ")}`);
    }
  }
  if (plugin.formatter && typeof plugin.formatter.format !== "string") refuse("its formatter must name its format");
  const stray = hooks.length === 0 && Object.entries(plugin).find(([, value]) => typeof value === "function");
  if (stray) refuse(`${stray[0]} is not a hook; use ${HOOK_NAMES.join(", ")}`);
}

function contribution<Name extends HookName>(plugin: Plugin, name: Name): Contribution<Hooks[Name]> {
  const hook = plugin[name] as Hooks[Name];
  const blame = (cause: unknown): never => {
    if (isPagewiseError(cause)) throw cause;
    throw new PagewiseError("plugin", `plugin "${plugin.name}" failed in its ${name}: ${messageOf(cause)}`, { cause });
  };
  return {
    plugin,
    hook,
    call<Result>(work: (hook: Hooks[Name]) => Result): Result {
      try {
        const result = work(hook);
        if (result instanceof Promise) {
          if (name === "reader") return result.catch(blame) as Result;
          // Nothing will wait for it, and a rejection left alone would end the process.
          result.catch(() => {});
          throw new Error("it returned a promise, but only a reader may be async");
        }
        if (LIST_MAKERS.includes(name) && !Array.isArray(result)) throw new Error("it must return a list");
        if (name === "formatter" && result === undefined) throw new Error("it returned nothing");
        return result;
      } catch (cause) {
        return blame(cause);
      }
    },
  };
}
