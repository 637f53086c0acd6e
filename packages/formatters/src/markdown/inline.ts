import { escapeInline } from "./escape.ts";

/** The first four are Markdown's own delimiters. A `comment` is ours and is not escaped. */
export type Style = "" | "*" | "**" | "***" | "code" | "sup" | "sub" | "comment";

/** Text in one style under one link, with single spaces and no control characters. */
export interface Run {
  text: string;
  style: Style;
  /** From `linkTarget`. */
  target: string;
}

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const WORD_BOUNDARY = /^$|[\s\p{P}<>`]/u;
/** A backtick would end the span, and `]:` could make a link definition of the line. */
const UNFIT_FOR_CODE = /`|\]:/;
const UNFIT_FOR_LINKED_CODE = /[`[\]]/;

/** One line of Markdown. */
export function writeLine(runs: readonly Run[]): string {
  let line = "";
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { target } = runs[start];
    while (end < runs.length && runs[end].target === target) end++;
    const text = writeRuns(runs, start, end);
    if (target) line += wrapTrimmed(text.replace(/[[\]]/g, "\\$&"), "[", `](${target})`);
    // Before a link, an exclamation mark would make an image.
    else line += end < runs.length && text.endsWith("!") ? `${text.slice(0, -1)}\\!` : text;
  }
  return line.trim();
}

function writeRuns(runs: readonly Run[], start: number, end: number): string {
  let written = "";
  let last = "";
  for (let i = start; i < end; i++) {
    const before = last.slice(-1);
    last = writeRun(runs[i], before, i + 1 < end ? runs[i + 1].text[0] : "");
    written += before === "]" && (last[0] === "(" || last[0] === ":") ? `\\${last}` : last;
  }
  return written;
}

function writeRun({ text, style, target }: Run, before: string, after: string): string {
  if (style === "") return escapeInline(text);
  if (style === "comment") return text;
  if (style === "code")
    return (target ? UNFIT_FOR_LINKED_CODE : UNFIT_FOR_CODE).test(text)
      ? escapeInline(text)
      : wrapTrimmed(text, "`", "`");
  if (style === "sup" || style === "sub") return wrapTrimmed(escapeInline(text), `<${style}>`, `</${style}>`);
  return emphasize(text, style, before, after);
}

function wrapTrimmed(text: string, open: string, close: string): string {
  const core = text.trim();
  if (core === "") return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + open + core + close + text.slice(start + core.length);
}

/** A delimiter counts only beside a letter on its inner side, or a space or punctuation on its outer side. */
function emphasize(text: string, delimiter: string, before: string, after: string): string {
  if (!WORD_CHARACTER.test(text)) return escapeInline(text);
  let start = text.length - text.trimStart().length;
  let end = text.trimEnd().length;
  const touchesDelimiter = before === "*";
  if (start === 0 && (touchesDelimiter || !WORD_BOUNDARY.test(before))) {
    while (start < end && !WORD_CHARACTER.test(text[start])) start++;
  }
  if (end === text.length && !WORD_BOUNDARY.test(after)) {
    while (start < end && !WORD_CHARACTER.test(text[end - 1])) end--;
  }
  if (start === end || (start === 0 && touchesDelimiter)) return escapeInline(text);
  const core = delimiter + escapeInline(text.slice(start, end)) + delimiter;
  return escapeInline(text.slice(0, start)) + core + escapeInline(text.slice(end));
}
