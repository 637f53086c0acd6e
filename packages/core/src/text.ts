import { boxHeight, boxWidth, overlapX, overlapY } from "./geometry.ts";
import type { Line, Span } from "./model.ts";

/** A line's text as printed, without its final newline. */
export function lineText(line: Line): string {
  let text = "";
  for (const span of line.spans) text += span.text;
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

/** The span that holds most of a line's text. */
export function mainSpan(line: Line): Span {
  let main = line.spans[0];
  for (let i = 1; i < line.spans.length; i++) {
    const span = line.spans[i];
    if (!span.superscript && !span.subscript && span.text.length > main.text.length) main = span;
  }
  return main;
}

/** The lines' text with `separator` between them; a broken word is made whole on its first line. */
export function joinLines(lines: readonly Line[], separator: string): string {
  let joined = "";
  let goesOn = false;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    let text = lineText(line);
    if (goesOn) text = text.trimStart().replace(/ +/, separator);
    else if (i > 0) joined += separator;
    goesOn = i + 1 < lines.length && wordGoesOn(line, lines[i + 1]);
    joined += goesOn && line.hyphen === "break" ? text.trimEnd().slice(0, -1) : text;
  }
  return joined;
}

/** Whether the last word of `line` goes on in `next`. */
export function wordGoesOn(line: Line, next: Line): boolean {
  return line.hyphen !== undefined && !isAcrossTheRow(line, next);
}

/** Whether `next` is in another column or cell, as in a file that is written row by row. */
function isAcrossTheRow({ bbox, spans }: Line, next: Line): boolean {
  const isLevel = Math.round(spans[0].rotation / 90) % 2 === 0;
  const [along, across] = isLevel ? [overlapX, overlapY] : [overlapY, overlapX];
  return along(bbox, next.bbox) < 0 && across(bbox, next.bbox) > -(isLevel ? boxHeight(bbox) : boxWidth(bbox));
}
