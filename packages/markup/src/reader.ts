import { type Context, createContext, type Plugin, type ReadOptions, type TextDocument } from "@pagewise/core";

export type MarkupOptions = Pick<ReadOptions, "keepHidden" | "limits">;

/** Opens HTML, an EDGAR submission or plain text. Offsets count the bytes, or the string's UTF-16 units. */
export function openMarkup(input: Uint8Array | string, options: MarkupOptions = {}): Promise<TextDocument> {
  return load(input, createContext({ options }));
}

/** Accepts any source, so it belongs after the other readers. */
export function markupReader(): Plugin {
  return {
    name: "markup-reader",
    reader: { accepts: () => true, open: (context) => load(context.source.bytes, context) },
  };
}

async function load(input: Uint8Array | string, context: Context): Promise<TextDocument> {
  const { readDocument } = await import("./document.ts");
  return readDocument(input, context);
}
