/** What would end a line or steer a terminal. */
const CONTROLS = /[\p{Cc}\u2028\u2029\ufeff]/gu;
const MAY_BE_MARKUP = /[\\`*_~\]<&]/;
/** Brackets make a link or its definition only with `(` or `:` after them, so "[12]" can stay as it is. */
const INLINE_MARKUP = /[\\`*~]|(?<=\])[(:]|<(?! )|&(?=#?\w{0,32}(?:;|$))|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** Headings, quotations, bullets, rules, underlines and the second line of a table. */
const BLOCK_MARKUP = /^(?:[#>]|[-+](?= |$)|[-=:|][-=:| ]*$)/;
const LIST_NUMBER = /^(\d{1,9})([.)])(?= |$)/;
const SAFE_SCHEME = /^(?:https?:\/\/|ftp:\/\/|mailto:|tel:)/i;
const UNSAFE_IN_URL = /[\p{Cc}\s()<>[\]\\`"'|]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** The text with a space for each line end, tab and other control character. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, " ");
}

/** Text without control characters, made safe anywhere but at the start of a line or in a link's text. */
export function escapeInline(text: string): string {
  return MAY_BE_MARKUP.test(text) ? text.replace(INLINE_MARKUP, "\\$&") : text;
}

/** Keeps a finished line, which has no leading space, from opening a block. */
export function escapeLineStart(line: string): string {
  return BLOCK_MARKUP.test(line) ? `\\${line}` : line.replace(LIST_NUMBER, "$1\\$2");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

/** A link's target as Markdown, or nothing unless its scheme is known to be harmless. */
export function linkTarget(url: string): string {
  if (!SAFE_SCHEME.test(url)) return "";
  return url.replace(UNSAFE_IN_URL, percentEncoded).replace(/&(?=#?\w{1,32};)/g, "&amp;");
}

function percentEncoded(character: string): string {
  const encoded = encodeURIComponent(character);
  return encoded === character ? `%${character.charCodeAt(0).toString(16)}` : encoded;
}
