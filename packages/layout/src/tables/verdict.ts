import { count, share } from "../arrays.ts";
import { hasAxisTitles, isChart, isCluttered } from "./charts.ts";
import type { Draft, DraftCell } from "./draft.ts";
import { isCode, isContents, isFormula, isGlossary, isList, isProse, isTyped } from "./lookalikes.ts";
import {
  density,
  hasHeadings,
  isHeaded,
  isWrittenByRow,
  narrowestGutter,
  neatness,
  type Shape,
  shapeOf,
} from "./shape.ts";
import type { Sheet } from "./sheet.ts";
import { startsLower } from "./tokens.ts";

/** The least evidence for a table: rules around and inside it make less do. */
const LEAST = {
  ruled: { rows: 2, density: 0.4, neatness: 0.55 },
  unruled: { rows: 3, density: 0.6, neatness: 0.7 },
};
/** The share of a table's rows that have more than one cell is at least this. */
const MIN_PARTED = 0.4;
/** Columns of words without rules are at least this far apart, in em. */
const MIN_TEXT_GUTTER = 1.5;
/** The share of cells that may span columns in a table without figures. */
const MAX_SPANNING = 0.1;
/** A cell with more words of running text than this, and much of all the text, is a framed article. */
const FRAMED_WORDS = 200;

/** Columns that hold no figures line up in many things that are not tables, so more is asked of them. */
function isTableOfWords(shape: Shape, em: number, isRuled: boolean): boolean {
  const { draft, rows, columns } = shape;
  if (share(draft.cells, (cell) => cell.top > 0 && cell.first < cell.last) > MAX_SPANNING) return false;
  if (isRuled) return !isTyped(shape) || rows.length >= 0.8 * (draft.ys.length - 1);
  if (isGlossary(shape) || narrowestGutter(shape) < MIN_TEXT_GUTTER * em) return false;
  const isMidSentence = ({ words }: DraftCell, i: number): boolean =>
    i > 0 && words.length > 4 && startsLower(words[0].text);
  if (share(rows, (row) => row.some(isMidSentence)) > 0.5) return false;
  return (columns.length > 2 || rows.length > LEAST.unruled.rows) && isWrittenByRow(shape);
}

/** No chart has so many labels in full rows and columns, whatever is drawn around them. */
function isLedger(shape: Shape): boolean {
  return shape.rows.length >= 10 && shape.figures.length >= 3 && density(shape) > 0.9;
}

/** Whether text that lines up is a table. */
export function isTable(draft: Draft, sheet: Sheet, isRuled: boolean): boolean {
  const least = isRuled ? LEAST.ruled : LEAST.unruled;
  const shape = shapeOf(draft);
  if (shape.rows.length < Math.max(least.rows, MIN_PARTED * (draft.ys.length - 1))) return false;
  if (density(shape) < least.density || !hasHeadings(shape)) return false;
  if (!(isRuled && isHeaded(shape)) && (isList(shape) || isProse(shape))) return false;
  if (!isRuled && (isCode(shape, sheet) || isFormula(shape))) return false;
  if (isContents(shape, isRuled) || neatness(shape, sheet.em) < least.neatness) return false;
  if (!isLedger(shape) && (isChart(draft, sheet) || isCluttered(draft, sheet))) return false;
  return shape.figures.length > 0 || isTableOfWords(shape, sheet.em, isRuled);
}

function framesArticle(cells: readonly DraftCell[], { words }: Shape): boolean {
  const most = Math.max(FRAMED_WORDS, words.length / 4);
  return cells.some((cell) => count(cell.words, (word) => word.source.paragraph !== undefined) > most);
}

/** Whether text among crossing rules is a table, rather than a chart, a diagram or a page's frame. */
export function isGrid(draft: Draft, { cells, xs, ys }: Draft, sheet: Sheet): boolean {
  const shape = shapeOf(draft);
  if (shape.columns.length < 2 || hasAxisTitles(draft)) return false;
  // 1 when no cell spans; low when the rules do not line up with each other.
  const regularity = cells.length / ((xs.length - 1) * (ys.length - 1));
  const isHeadedForm =
    regularity === 1 && ys.length > 2 && cells.every((cell) => cell.top > 0 || cell.words.length > 0);
  if (isHeadedForm && draft.ys.length === 2) return hasHeadings(shape);
  if (shape.rows.length < LEAST.ruled.rows || density(shape) < 0.3 || framesArticle(cells, shape)) return false;
  const filled = share(cells, (cell) => cell.words.length > 0);
  const isRegular = regularity >= 0.5;
  if (isRegular && filled >= 0.7) return true;
  if ((filled < 0.2 && !isHeadedForm) || !hasHeadings(shape) || isChart(draft, sheet)) return false;
  return isRegular || (neatness(shape, sheet.em) > LEAST.unruled.neatness && density(shape) > 0.5);
}
