import { boxHeight, boxWidth, centreY, isLowerCase, type Line, lineText } from "@pagewise/core";

/** A line that leaves room for the next word and this many more characters was ended on purpose. */
const SPARE_CHARACTERS = 10;
/** A piece of a row that stands this many em off the one before it is a cell. */
const CELL_GAP = 3;
/** Dot leaders and a page number. */
const ENDS_ENTRY = /(?:\. ?){4} ?[\w-]{1,6}\s*$/;
const LONGEST_ENDING = 20;
const FEWEST_ENTRIES = 3;

/** The lines of a block that start a new row on purpose. */
export function hardBreaks(lines: readonly Line[]): Set<number> | undefined {
  if (lines.length === 1) return undefined;
  const width = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
  const breaks = new Set<number>();
  for (let at = 1; at < lines.length; at++) if (endsRow(lines, at - 1, width)) breaks.add(at);
  if (breaks.size < FEWEST_ENTRIES) return breaks;
  // Among lines that were mostly ended on purpose, the longest only seem to reach a margin.
  const openings = [...lines.keys()].filter(
    (at) => at > 0 && !isLowerCase(lines[at].spans[0].text.charCodeAt(0)) && !isBeside(lines[at - 1], lines[at]),
  );
  const entries = openings.filter((at) => breaks.has(at)).length;
  if (entries >= Math.max(FEWEST_ENTRIES, (lines.length - 1) / 2)) for (const at of openings) breaks.add(at);
  return breaks;
}

/** In points, or in characters where there are no boxes. */
function widthOf(line: Line): number {
  return line.start !== undefined ? lineText(line).length : boxWidth(line.bbox);
}

/** Whether the author ended line `at`, as in an address, a verse or a list of contents, rather than the margin. */
function endsRow(lines: readonly Line[], at: number, blockWidth: number): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  if (line.vertical || line.spans[0].rotation !== 0 || isBeside(line, next)) return false;
  const { text: ending } = line.spans[line.spans.length - 1];
  if (ENDS_ENTRY.test(ending.slice(-LONGEST_ENDING))) return true;
  let first = at;
  while (first > 0 && isBeside(lines[first - 1], lines[first])) first--;
  const room = blockWidth - (first === at ? widthOf(line) : line.bbox[2] - lines[first].bbox[0]);
  if (first < at && line.bbox[0] - lines[at - 1].bbox[2] > CELL_GAP * line.spans[0].font.size) return true;
  if (room < blockWidth / 8) return false;
  const text = lineText(next);
  const firstWord = text.trimStart().indexOf(" ");
  return room > (widthOf(next) / text.length) * ((firstWord < 0 ? text.length : firstWord) + SPARE_CHARACTERS);
}

/** Whether `line` goes on to the right of `before`, at its height. */
export function isBeside(before: Line, line: Line): boolean {
  return (
    Math.abs(centreY(line.bbox) - centreY(before.bbox)) < boxHeight(line.bbox) / 2 && line.bbox[0] > before.bbox[0]
  );
}
