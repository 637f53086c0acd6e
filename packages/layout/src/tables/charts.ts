import { type Box, boxHeight, boxWidth, groupBy, overlapX, overlapY } from "@pagewise/core";
import { gather, last, map, runsOf, share, sortBy } from "../arrays.ts";
import { boxOf, type Draft, type DraftCell } from "./draft.ts";
import { SAME_LINE } from "./phrases.ts";
import { coverage, levelsBetween } from "./rules.ts";
import { type Sheet, type Word, wordsIn } from "./sheet.ts";
import { isNumber } from "./tokens.ts";

/** The share of a table that curves and pictures, such as icons, may cover. */
const MAX_PICTURED = 0.15;
/** This many lengths from one baseline are the bars of a chart. */
const BARS = 4;

/** Whether curves or pictures lie among the text, as in a chart or a diagram. */
function isIllustration(box: Box, sheet: Sheet): boolean {
  let covered = 0;
  for (const figure of sheet.figures().overlapping(box)) {
    const width = overlapX(figure, box);
    const height = overlapY(figure, box);
    // A rounded frame, or a picture behind the rows, is as wide as the table.
    const isBackdrop = width > 0.9 * boxWidth(box);
    if (!isBackdrop) covered += width * height;
  }
  return covered > MAX_PICTURED * boxWidth(box) * boxHeight(box);
}

/** Whether the numbers rise in equal steps. */
function isScale(words: readonly Word[]): boolean {
  const ticks = map(
    words.filter((word) => isNumber(word.text)),
    ({ text }) => Number(text.replace("−", "-").replace(/[^\d.-]/g, "")),
  );
  const step = ticks[1] - ticks[0];
  const isEven = ticks.every((tick, i) => Math.abs(tick - ticks[0] - i * step) < step / 100);
  return ticks.length >= 4 && ticks.length >= words.length - 1 && isEven;
}

/** Whether a scale runs up the left side or along the bottom. */
function hasAxis(draft: Draft, sheet: Sheet): boolean {
  const { em } = sheet;
  const [left, top, right, bottom] = boxOf(draft);
  const beside = wordsIn(sheet, [left - 3 * em, top - 3 * em, left + 2 * em, bottom + 3 * em]).filter((word) =>
    isNumber(word.text),
  );
  const sides = [beside, gather(draft.cells, (cell) => (cell.first === 0 ? cell.words : []))];
  if (sides.some((side) => isScale(side.toReversed()) && Number.parseFloat(last(side).text) <= 0)) return true;
  const under = wordsIn(sheet, [left - em, Math.max((top + bottom) / 2, bottom - 4 * em), right + em, bottom + 2 * em]);
  const lines = runsOf(under, (word, _, first) => word.source.y - first.source.y < SAME_LINE * em);
  return lines.some((line) => isScale(sortBy(line, (each) => each.bbox[0])) && Number.parseFloat(line[0].text) <= 0);
}

/** Whether fills of one thickness and many lengths stand on one baseline. */
function hasBars(box: Box, sheet: Sheet): boolean {
  const fills = sheet.fills().overlapping(box);
  const vary = (baseline: 0 | 3, thickness: typeof boxWidth, length: typeof boxWidth): boolean =>
    [...groupBy(fills, (fill) => `${Math.round(fill[baseline])} ${Math.round(thickness(fill))}`).values()].some(
      (bars) => new Set(map(bars, (bar) => Math.round(length(bar)))).size >= BARS,
    );
  return vary(0, boxHeight, boxWidth) || vary(3, boxWidth, boxHeight);
}

/** Whether sideways text mixes with upright text in one cell, as in the panels of a plot. */
export function hasAxisTitles({ cells }: Draft): boolean {
  const isMixed = ({ words }: DraftCell): boolean =>
    words.some((word) => word.source.sideways !== words[0].source.sideways);
  return share(cells, isMixed) > 0.2;
}

/** Whether the text is that of a chart or a picture. */
export function isChart(draft: Draft, sheet: Sheet): boolean {
  const box = boxOf(draft);
  return hasAxisTitles(draft) || isIllustration(box, sheet) || hasBars(box, sheet) || hasAxis(draft, sheet);
}

/** Whether there are far more vertical rules than columns, as among outlined bars or a diagram's boxes. */
export function isCluttered(draft: Draft, sheet: Sheet): boolean {
  const [left, top, right, bottom] = boxOf(draft);
  const levels = levelsBetween(sheet.strokes().vertical, left, right).filter(
    (level) => coverage(level, top, bottom) > 0,
  );
  const places = runsOf(levels, (level, _, first) => level.at - first.at < 0.7 * sheet.em).length;
  return places > 1.4 * (draft.xs.length - 1);
}
