/** Depths of named divisions, which rank above numbers. */
const PART = -2;
const ITEM = -1;

const PART_LABEL = /^(?:PART|Part) (?:[IVX]{1,4}|\d)(?:$|[.:]| ?[–—-]| \p{Lu})/u;
const ITEM_LABEL =
  /^(?:ITEM|Item)[Ss]? ?\d{1,2}(?:\.\d\d)?[A-Z]?(?:\(\w\))?(?:[.:]? ?$|\s?[.:–—-]+ ?[\p{Lu}[]| [\p{Lu}[])/u;
const CHAPTER =
  /^(?:(?:chapter|chapitre|kapitel|глава|article|appendix|annex|section|note) (?:\d+|[IVXL]+|[A-Z])\b|第 ?[\d一二三四五六七八九十]+ ?章)/iu;
const DECIMAL = /^((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*)\.? ?(?=[\p{Lu}\p{Lo}"“])/u;
const ROMAN = /^[IVX]{1,5}\. /;
const LETTER = /^[A-H]\. /;

/** How deep a heading's own number puts it: 1 for "3." or "Chapter 3", 2 for "3.1", and 0 without a number. */
export function depthOf(text: string): number {
  if (PART_LABEL.test(text)) return PART;
  if (ITEM_LABEL.test(text)) return ITEM;
  const decimal = DECIMAL.exec(text);
  if (decimal)
    return decimal[0] === decimal[1] && text.charCodeAt(decimal[0].length) < 128 ? 0 : decimal[1].split(".").length;
  if (CHAPTER.test(text) || ROMAN.test(text)) return 1;
  return LETTER.test(text) ? 2 : 0;
}
