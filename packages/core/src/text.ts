import type { Line } from "./model.ts";

/** A line's text as printed, without its final newline. */
export function lineText(line: Line): string {
  let text = "";
  for (const span of line.spans) text += span.text;
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

/** The lines' text with `separator` between them; a broken word is made whole on its first line. */
export function joinLines(lines: readonly Line[], separator: string): string {
  let joined = "";
  let previous: Line | undefined;
  for (const line of lines) {
    let text = lineText(line);
    if (line.hyphen === "break" && line !== lines[lines.length - 1]) text = text.trimEnd().slice(0, -1);
    if (previous === undefined) joined = text;
    else if (previous.hyphen === undefined) joined += separator + text;
    else joined += text.trimStart().replace(/ +/, separator);
    previous = line;
  }
  return joined;
}
