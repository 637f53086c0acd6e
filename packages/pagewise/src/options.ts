import { type Diagnostic, type Feature, PagewiseError, type Plugin, type ReadOptions } from "@pagewise/core";

/** A path, a `file:` URL or bytes, which are never changed or detached. */
export type Input = string | URL | Uint8Array | ArrayBuffer;

/** A plugin by the module whose default export makes it: the form that can reach worker threads. */
export interface PluginModule {
  /** A path from the working directory, a `file:` URL or a package name. */
  module: string;
  options?: object;
}

export interface PluginOptions {
  plugins?: readonly (Plugin | PluginModule)[];
  /** Names of built-in plugins to switch off. */
  without?: readonly string[];
  /** Options for built-in plugins, by name. */
  configure?: Readonly<Record<string, object>>;
}

/** Which pages to read; all of them by default. */
export interface Selection {
  /** By position from 0: a list, or text such as `0,5-10`. */
  pages?: readonly number[] | string;
  /** By printed number, such as `20-22,F-1..F-4`. */
  printed?: string;
  /** Which run of numbers `printed` means, from 1, where the numbering restarts. */
  run?: number;
}

export interface OutputOptions {
  /** `text` (the default), `json`, `ndjson`, `markdown`, or a plugin's own. */
  format?: string;
  /** The source lines of markup in place of its text. */
  raw?: boolean;
  /** As `raw`, without tag attributes. */
  cleanXml?: boolean;
}

export interface Warning extends Diagnostic {
  file: string;
}

export interface Options extends ReadOptions, PluginOptions, Selection, OutputOptions {
  /** One document of an EDGAR submission, by sequence number or type. */
  document?: number | string;
  /** More work to put in the model, such as `tables` or `structure`. */
  features?: readonly Feature[];
  /** Threads for a PDF, this one included; `auto` adds some once a document proves long. */
  workers?: number | "auto";
  /** Return what could be read from a damaged file, rather than throwing. */
  allowPartial?: boolean;
  /** What messages call the input, when it is given as bytes. */
  name?: string;
  onWarning?: (warning: Warning) => void;
  /** Stops the work between pages. */
  signal?: AbortSignal;
}

const LEAST_VALUES = { workers: 1, run: 1, startPage: 0 } as const;

export function checkOptions(options: Options): void {
  for (const [name, least] of Object.entries(LEAST_VALUES)) {
    const value = options[name as keyof typeof LEAST_VALUES];
    if (value === undefined || (name === "workers" && value === "auto")) continue;
    if (!Number.isInteger(value) || Number(value) < least) {
      throw new PagewiseError("usage", `${name} must be a whole number from ${least}, not ${value}`);
    }
  }
  if (Number(options.workers) > 1 && !canCrossThreads(options)) {
    throw new PagewiseError("usage", "plugin objects cannot reach worker threads; pass each as { module, options }");
  }
}

export function canCrossThreads({ plugins = [] }: PluginOptions): boolean {
  return plugins.every(isPluginModule);
}

export function isPluginModule(plugin: Plugin | PluginModule): plugin is PluginModule {
  return typeof (plugin as PluginModule | undefined)?.module === "string";
}
