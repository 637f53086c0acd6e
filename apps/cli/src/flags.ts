import { type Command, InvalidArgumentError, Option } from "commander";
import { type Options, PagewiseError, type PluginModule } from "pagewise";

type Setting = [name: string, value: unknown];

/** The parsed flags. Those not listed here are library options of the same name. */
export interface Flags extends Options {
  json?: boolean;
  outPath?: string;
  plugin?: string[];
  set?: Setting[];
  limit?: Setting[];
}

/** An option whose default comes from its `PAGEWISE_*` variable. */
export function flag(spelling: string, help: string, parse?: (text: string, previous: never) => unknown): Option {
  const option = new Option(spelling, help);
  const variable = `PAGEWISE_${option.name().replaceAll("-", "_").toUpperCase()}`;
  const value = process.env[variable];
  // Commander would take any value of a switch's variable for "on".
  if (value && !(option.isBoolean() && /^(0|false|no|off)$/i.test(value))) option.env(variable);
  return parse ? option.argParser(parse as (text: string, previous: unknown) => unknown) : option;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function repeated(text: string, previous: string[] = []): string[] {
  return [...previous, text];
}

function setting(text: string, previous: Setting[] = []): Setting[] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be NAME=VALUE.");
  try {
    return [...previous, [name, JSON.parse(value)]];
  } catch {
    return [...previous, [name, value]];
  }
}

export function pluginFlags(): Option[] {
  return [
    flag("--plugin <module>", "add a plugin from a file or package (repeatable)", repeated),
    flag("--without <name>", "switch a built-in plugin off (repeatable)", repeated),
    flag(
      "--set <name.option=value>",
      "give an option to a built-in plugin by name, or to yours by module (repeatable)",
      setting,
    ),
  ];
}

/** The flags of every command that opens documents. */
export function readingFlags(): Option[] {
  return [
    flag("--password <password>", "of an encrypted PDF"),
    flag("--document <number|type>", "one document of an EDGAR submission, such as 3 or EX-21"),
    flag("--start-page <number>", "the first printed number to look for", wholeNumber),
    flag("--keep-hidden", "also text outside the crop box or in a hidden layer"),
    flag("--workers <count>", "threads to use (default: as many as pay off)", wholeNumber),
    flag("--limit <name=value>", "change a limit on the input (repeatable)", setting),
    ...pluginFlags(),
  ];
}

/** The flags that shape formatted text. */
export function formatFlags(): Option[] {
  return [
    flag("--format <name>", "text (default), json, ndjson, markdown, or a plugin's format"),
    flag("--sort", "reading order in place of the file's own (Markdown always is)"),
    flag("--keep-hyphens", "leave words broken at line ends as printed"),
    flag("--keep-chars", "each character with its box, in JSON"),
    flag("--keep-running-heads", "leave running heads and page numbers in Markdown"),
    flag("--page-markers", "mark each page's start in Markdown with its printed number"),
  ];
}

export function selectionFlags(): Option[] {
  return [
    flag("--pages <positions>", "pages by position from 0, such as 0,5-10"),
    flag("--printed <numbers>", "pages by printed number, such as 20-22,F-1..F-4"),
    flag("--run <number>", "which run of printed numbers, where they restart", wholeNumber),
    flag("--raw", "the source lines of an HTML or text file"),
    flag("--clean-xml", "the source lines without tag attributes"),
  ];
}

export function outputFlags(jsonHelp = "write JSON"): Option[] {
  return [flag("--json", jsonHelp), flag("-o, --out-path <file>", "write to a file in place of stdout")];
}

export function addFlags(command: Command, ...groups: Option[][]): Command {
  for (const option of groups.flat()) command.addOption(option);
  return command;
}

/** For each flag, the others whose defaults from the environment would contradict it. */
const RIVALS: Record<string, readonly string[]> = {
  format: ["json", "raw", "cleanXml"],
  json: ["raw", "cleanXml"],
  raw: ["format", "json", "section"],
  cleanXml: ["format", "json", "section"],
  pages: ["printed", "run", "section"],
  printed: ["pages", "section"],
  section: ["pages", "printed", "run", "raw", "cleanXml"],
};

/** The command line beats the environment, also where they use different flags for one choice. */
export function dropOverriddenDefaults(command: Command): void {
  for (const [name, rivals] of Object.entries(RIVALS)) {
    if (command.getOptionValueSource(name) !== "cli") continue;
    for (const rival of rivals)
      if (command.getOptionValueSource(rival) === "env") command.setOptionValue(rival, undefined);
  }
}

/** The format that `--json` and `--format` ask for between them. */
export function chosenFormat(command: Command): string | undefined {
  const { json, format } = command.opts<Flags>();
  if (!json) return format;
  if (command.getOptionValueSource("format") !== "cli" || format === "json") return "json";
  throw new PagewiseError("usage", `--json and --format ${format} contradict each other`);
}

/** The library options that the flags stand for. */
export function optionsOf({ json, outPath, plugin = [], set = [], limit = [], ...options }: Flags): Options {
  const settings = new Map<string, object>();
  for (const [path, value] of set) {
    const [, owner, key] = /^(.+)\.([^.]+)$/.exec(path) ?? [];
    if (owner === undefined) throw new PagewiseError("usage", `--set takes PLUGIN.OPTION=VALUE, not ${path}`);
    settings.set(owner, { ...settings.get(owner), [key]: value });
  }
  return {
    ...options,
    plugins: plugin.map((module): PluginModule => ({ module, options: settings.get(module) })),
    configure: Object.fromEntries([...settings].filter(([owner]) => !plugin.includes(owner))),
    limits: Object.fromEntries(limit),
  };
}
