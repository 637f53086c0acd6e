import { cleanText } from "./characters.ts";

/** The head of a document lies within this many characters of its start. */
const HEAD = 65536;

export function htmlTitle(text: string): string {
  return cleanText(/<title(?:\s[^<>]*)?>([^<]*)<\/title/i.exec(text.slice(0, HEAD))?.[1] ?? "").trim();
}

/** The form that an inline XBRL document says it is, such as `10-K`; empty for any other text. */
export function xbrlDocumentType(text: string): string {
  if (!/xmlns:dei/i.test(text.slice(0, HEAD))) return "";
  const fact = /["']dei:DocumentType["'][^<>]*>(?:\s*<[^<>]*>){0,8}([^<]{1,200})</.exec(text);
  return cleanText(fact?.[1] ?? "").trim();
}
