import {
  type Context,
  type Contribution,
  type Formatter,
  type Page,
  type PageWriter,
  PagewiseError,
  type Registry,
} from "@pagewise/core";

/** The last formatter that writes `format`, so that a user's replaces a built-in one. */
export function findFormatter(registry: Registry, format = "text"): Contribution<Formatter> {
  const formatters = registry.hooks("formatter");
  const found = formatters.findLast(({ hook }) => hook.format === format);
  if (found) return found;
  const candidates = formatters.map(({ hook }) => hook.format);
  throw new PagewiseError("usage", `there is no format "${format}"; use ${candidates.join(", ")}`, { candidates });
}

/** A writer for one document, whose failures name its plugin. */
export function startWriter(registry: Registry, format: string | undefined, context: Context): Required<PageWriter> {
  const formatter = findFormatter(registry, format);
  const writer = formatter.call((hook) => hook.start(context));
  return {
    head: writer.head ?? "",
    separator: writer.separator ?? "",
    page: (page: Page) => formatter.call(() => checked(writer.page(page))),
    end: () => formatter.call(() => checked(writer.end?.() ?? "")),
  };
}

function checked(output: unknown): string {
  if (typeof output !== "string") throw new Error("it must return a string");
  return output;
}

/** A whole document's output, from that of its pages. */
export async function* frame<Piece>(
  writer: Required<PageWriter>,
  outputs: AsyncIterable<Piece>,
): AsyncGenerator<Piece | string> {
  // The head waits for the first page, so that a job that cannot start writes nothing.
  let started = false;
  for await (const output of outputs) {
    const lead = started ? writer.separator : writer.head;
    if (lead !== "") yield lead;
    yield output;
    started = true;
  }
  yield (started ? "" : writer.head) + writer.end();
}
