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

type Rule = [expected: string, holds: (value: unknown) => boolean];

export const isString = (value: unknown): value is string => typeof value === "string";
export const isRecord = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isWholeFrom = (least: number, value: unknown): boolean => Number.isInteger(value) && Number(value) >= least;

const SWITCH: Rule = ["true or false", (value) => typeof value === "boolean"];
const TEXT: Rule = ["a string", isString];
const NAMES: Rule = ["a list of names", (value) => Array.isArray(value) && value.every(isString)];

const RULES: Record<keyof Options, Rule> = {
  allowPartial: SWITCH,
  cleanXml: SWITCH,
  configure: [
    "an object of options for each plugin",
    (value) => isRecord(value) && Object.values(value).every(isRecord),
  ],
  document: ["a number or a type", (value) => isString(value) || Number.isInteger(value)],
  features: NAMES,
  format: TEXT,
  keepChars: SWITCH,
  keepHidden: SWITCH,
  keepHyphens: SWITCH,
  keepRunningHeads: SWITCH,
  limits: ["numbers from 0, by name", (value) => isRecord(value) && !Object.values(value).some((limit) => limit < 0)],
  name: TEXT,
  onWarning: ["a function", (value) => typeof value === "function"],
  pageMarkers: SWITCH,
  pages: [
    'a list of numbers, or a string such as "0,5-10"',
    (value) => isString(value) || (Array.isArray(value) && value.every((page) => typeof page === "number")),
  ],
  password: TEXT,
  plugins: ["a list of plugins", Array.isArray],
  printed: ['a string such as "20-22"', isString],
  raw: SWITCH,
  run: ["a whole number from 1", (value) => isWholeFrom(1, value)],
  signal: ["an AbortSignal", (value) => isRecord(value) && "throwIfAborted" in value],
  sort: SWITCH,
  startPage: ["a whole number from 0", (value) => isWholeFrom(0, value)],
  without: NAMES,
  workers: ["a whole number from 1", (value) => value === "auto" || isWholeFrom(1, value)],
};

export function checkOptions(options: Options): void {
  if (!isRecord(options)) throw new PagewiseError("usage", "the options must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || !Object.hasOwn(RULES, name)) continue;
    const [expected, holds] = RULES[name as keyof Options];
    // The value is not shown, as it may be a password.
    if (!holds(value)) throw new PagewiseError("usage", `${name} must be ${expected}`);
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
