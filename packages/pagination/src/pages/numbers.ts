import type { Label } from "@pagewise/core";
import { DIGITS, isPlainNumber, parseLabel } from "./labels.ts";

/**
 * How a number stands in its line, from most to least like a page number.
 *
 * - `alone`: `12`, `- 12 -`, `Page 12 of 40`
 * - `named`: `Standards Track [Page 12]`
 * - `outer`: at either end of the line, or set off by bars or tabs
 * - `inner`: among the words
 */
export type Setting = "alone" | "named" | "outer" | "inner";

export interface PrintedNumber {
  label: Label;
  /** The rest of the line, on either side. */
  before: string;
  after: string;
  setting: Setting;
}

const DASH = "[-‐-―−]";
/** `F-`, `PS-`, `App-`, `A1-`, `A.` or a chapter's `3-`. */
const PREFIX = `(?:[A-Z]${DASH}\\s?|(?:[A-Z][A-Za-z]{1,2}|[A-Z]{4,5}|[A-Z]?\\d{1,2})${DASH}|[A-Z]\\.)`;
/** `F - `, but not the end of `Form 10-K - `. */
const SPACED_PREFIX = `(?:(?<!\\w${DASH})(?:[A-Z]|[IVX]{2,4})|^[A-Z]{2,3})\\s?${DASH}\\s?`;
const SPACED_CHAPTER = `^\\d{1,2} ${DASH} \\d{1,3}$`;
/** Some journals number a page within its article: `111:2`. Minutes, unlike pages, have a leading zero. */
const ARTICLE_PAGE = "^\\d{1,3}:[1-9]\\d?(?!\\S)|(?<!\\S)\\d{1,3}:[1-9]\\d?$";
const NUMERAL = `(?:[${DIGITS}]{1,6}|[ivxlc]{1,9}|[IVXLC]{1,9})`;
/** No part of a word, an amount, a time or a date. */
const BEFORE = `(?<![A-Za-zÀ-ɏ${DIGITS}$'’]|\\d[.,:/])`;
const AFTER = `(?![A-Za-zÀ-ɏ${DIGITS}%'’]|[.,:]\\d|/\\d+/|${DASH}[KQF](?![A-Za-z]))`;
/** Markup often parts a number from its title by style alone, which leaves no space in the text. */
const GLUED = "^[A-Z]\\d{1,4}$|(?<=[A-Za-z])\\d{1,4}$|^\\d{1,4}(?=[A-Z][A-Za-z ])|(?<=[Pp]age)\\d+|\\d{1,4}(?=of ?\\d)";
const NUMBER = new RegExp(
  `${GLUED}|${SPACED_CHAPTER}|${ARTICLE_PAGE}|${BEFORE}(?:${SPACED_PREFIX}|${PREFIX})?${PREFIX}?${NUMERAL}${AFTER}`,
  "g",
);
const MAY_HOLD_NUMBER = new RegExp(`[${DIGITS}]|\\b[ivxlc]+\\b`, "i");
const PAGE_WORD =
  /(?:\b(?:p ?a ?g ?e|pg|p|p[aá]g(?:ina)?|seite|sid[ae]|sivu|strona|strana|sayfa|blz)|стр(?:аница)?|第)(?: no)?[.:]?\s*[-|[]?\s*$/i;
const TOTAL =
  /^\s*(?:of|\/|von|de|di|sur|van|av|af|z|из)\s*(?:[A-Z]-)?\d+(?: pages)?(?![\d/])|^\s*(?:[页頁쪽]|ページ|\|\s*p ?a ?g ?e)/i;
/** Words whose number counts something other than pages. */
const OTHER_COUNT =
  /\b(?:item|part|note|exhibit|table|fig(?:ure)?|chapter|chapitre|kapitel|cap[ií]t[ou]lo|section|article|schedule|appendix|annex|proposal|step|vol(?:ume)?|version)\.?\s?$/i;
/** More dots than a shortened title's three. */
const LEADER_END = /(?:\. ?){4}\s*$/;
const BEFORE_TOTAL = /\d of $/;
const TITLE_AND_BRACKET = /\p{L} \($/u;
const LIST_MARK_END = /^[.)]\s+\p{L}/u;
const ORNAMENT = /^[-‐-―−－\s\u200b~|•·[\](){}<>*_=]*$/;
const ENDS_APART = /(?:[\t|•·]|\s\s|\s[-–—])\s*$/;
const STARTS_APART = /^\s*(?:[\t|•·]|\s\s|[-–—]\s)/;

/** Every number in a short line that could be a page's label. */
export function numbersIn(text: string): PrintedNumber[] {
  const numbers: PrintedNumber[] = [];
  if (!MAY_HOLD_NUMBER.test(text)) return numbers;
  NUMBER.lastIndex = 0;
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const label = parseLabel(match[0]);
    const before = text.slice(0, match.index);
    const after = text.slice(NUMBER.lastIndex);
    if (!label || countsSomethingElse(label, before, after)) continue;
    const setting = settingOf(before, after);
    if (label.value > 0 || setting === "alone" || setting === "named") numbers.push({ label, before, after, setting });
  }
  return numbers;
}

/** A marker's shape, from the text on either side of its label. */
export function templateOf(before: string, after: string): string {
  return before === "" && after === "" ? "#" : `${before}#${after}`.replace(/\s+/g, " ");
}

/** A template's letters, which stay the same when the number changes sides. */
export function wordsOf(template: string): string {
  return template.replace(/\P{L}/gu, "");
}

/** As in `Item 4`, `3. Results`, a slide's `Results (2 of 3)` or a line of the contents. */
function countsSomethingElse(label: Label, before: string, after: string): boolean {
  if (BEFORE_TOTAL.test(before) || (TITLE_AND_BRACKET.test(before) && TOTAL.test(after))) return true;
  return (label.prefix === "" && OTHER_COUNT.test(before)) || LEADER_END.test(before) || LIST_MARK_END.test(after);
}

function settingOf(before: string, after: string): Setting {
  if (before === "" && after === "") return "alone";
  const left = before.replace(PAGE_WORD, "");
  const right = after.replace(TOTAL, "");
  const opens = ORNAMENT.test(left);
  const closes = ORNAMENT.test(right);
  if (opens && closes) return "alone";
  if (left !== before && (opens || closes || right !== after)) return "named";
  return opens || closes || (ENDS_APART.test(left) && STARTS_APART.test(right)) ? "outer" : "inner";
}

/** From 0 to 1: less for labels that are more often something else, such as years and chapter numerals. */
export function plausibility(label: Label): number {
  if (label.value === 0) return 0.7;
  if (isPlainNumber(label)) return label.value >= 1900 && label.value <= 2100 ? 0.5 : 1;
  return label.numerals === "roman" && /[IVXLC]$/.test(label.text) ? 0.7 : 1;
}
