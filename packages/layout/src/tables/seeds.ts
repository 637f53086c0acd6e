import { lineText } from "@pagewise/core";
import { runsOf, sortBy } from "../arrays.ts";
import { SAME_LINE } from "./phrases.ts";
import { hasGap, type SheetLine } from "./sheet.ts";
import { isMarker } from "./tokens.ts";

/** An item of this many words after a marker belongs to a list. */
const ITEM_WORDS = 4;

/** Whether the only gap in a stretch of print is the one after a list's marker. */
function isListItem(run: readonly SheetLine[], gap: number): boolean {
  const { line, font } = run[run.length - 1];
  const from = run.length === 1 ? 1 : 0;
  if (run.length > 2 || (line.words?.length ?? 0) / 4 - from < ITEM_WORDS) return false;
  const lead = lineText(run[0].line);
  return !hasGap(line, gap * font.size, from) && isMarker(run.length === 1 ? lead.slice(0, line.words?.[1]) : lead);
}

/**
 * The stretches of print, outside running text, that have a gap of `gap` em. It looks at lines alone,
 * so that text without tables is dismissed before any word is made.
 */
export function seedsOf(lines: readonly SheetLine[], gap: number): SheetLine[][] {
  const seeds: SheetLine[][] = [];
  const consider = (run: SheetLine[]): void => {
    const { line, font, paragraph, sideways } = run[0];
    if (paragraph || sideways || (run.length === 1 && !hasGap(line, gap * font.size))) return;
    if (!isListItem(run, gap)) seeds.push(run);
  };
  for (const row of runsOf(lines, (line, _, first) => line.y - first.y < SAME_LINE * line.font.size)) {
    if (row.length === 1) consider(row);
    else {
      const upright = sortBy(
        row.filter((line) => !line.sideways),
        (line) => line.bbox[0],
      );
      for (const run of runsOf(upright, (line, _, first) => !line.paragraph && !first.paragraph)) consider(run);
    }
  }
  return seeds;
}
