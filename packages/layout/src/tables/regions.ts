import {
  type Box,
  centreX,
  centreY,
  containsPoint,
  groupBy,
  type Page,
  type Table,
  transformBox,
} from "@pagewise/core";
import { gather, map } from "../arrays.ts";
import { tidy } from "./draft.ts";
import { enclosedCells } from "./lattice.ts";
import { mendGrid } from "./mend-grid.ts";
import { TABLE_DEFAULTS, type TableOptions } from "./options.ts";
import { tableBlock } from "./place.ts";
import { latticesOf } from "./ruled-grids.ts";
import { quarterOf, Sheet, wordsIn } from "./sheet.ts";
import { cellsFromText } from "./text-cells.ts";

/** The direction that most of the text in the region runs in. */
function quarterIn(page: Page, region: Box): number {
  const lines = gather(page.blocks, (block) => block.lines).filter(
    (line) => quarterOf(line) >= 0 && containsPoint(region, centreX(line.bbox), centreY(line.bbox)),
  );
  return [...groupBy(lines, quarterOf)].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? 0;
}

/**
 * Reads the words whose middles lie in `region` as a table, whatever they look like. The page must have
 * been read with the `words` and `rules` features, and is not changed.
 */
export function tableInRegion(page: Page, region: Box, options: TableOptions = TABLE_DEFAULTS): Table {
  const blocks = map(page.blocks, ({ bbox, lines }) => ({ bbox, lines }));
  const sheet = new Sheet({ ...page, blocks }, quarterIn(page, region), options);
  const words = wordsIn(sheet, transformBox(region, sheet.turn));
  const lattice = latticesOf(sheet).find(({ bbox }) =>
    words.every((word) => containsPoint(bbox, centreX(word.bbox), centreY(word.bbox))),
  );
  const enclosed = lattice && enclosedCells(lattice, words, sheet.em);
  const draft = (enclosed && mendGrid(tidy(enclosed), sheet)) ?? cellsFromText(words, sheet);
  return draft ? tableBlock(draft, sheet).table : { bbox: region, rows: 0, columns: 0, cells: [] };
}
