import { Hint, type LineIndex } from "@pagewise/core";

/** More visible characters than a printed page holds. */
export const MAX_PAGE_LENGTH = 12_000;
/** As many as a page of small print holds. */
export const FULL_PAGE_LENGTH = 6000;

/** Running totals by line, with one more entry for the end, so that any distance is a subtraction. */
export interface Ruler {
  /** Visible characters before the line. */
  readonly characters: Float64Array;
  /** Stated page breaks before the line. */
  readonly pages: Int32Array;
}

const rulers = new WeakMap<LineIndex, Ruler>();

export function rulerOf(index: LineIndex): Ruler {
  const ruler = rulers.get(index) ?? measure(index);
  rulers.set(index, ruler);
  return ruler;
}

function measure({ count, length, breaks, sheets }: LineIndex): Ruler {
  const characters = new Float64Array(count + 1);
  const pages = new Int32Array(count + 1);
  // Markup often states one break twice, as a style after one block and before the next.
  for (const { line, hint } of breaks) if (hint === Hint.pageBreak) pages[line] = sheets ? pages[line] + 1 : 1;
  if (!sheets) pages[0] = 0;
  for (let line = 0; line < count; line++) {
    characters[line + 1] = characters[line] + length[line];
    pages[line + 1] += pages[line];
  }
  return { characters, pages };
}

/** Whether page breaks are stated all through the document, so that markers need only be sought beside them. */
export function statesItsPages(index: LineIndex): boolean {
  const { characters, pages } = rulerOf(index);
  return (
    index.sheets !== undefined ||
    (pages[index.count] > 0 && characters[index.count] / pages[index.count] < FULL_PAGE_LENGTH)
  );
}
