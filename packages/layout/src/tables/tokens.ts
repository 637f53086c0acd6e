import { isLetter, isLowerCase } from "@pagewise/core";

const LONGEST_VALUE = 40;
const LONGEST_PLACEHOLDER = "(n./a.)".length;
const DIGIT = /\d/;
const NUMBER = /^[-–−+±<>≤≥~$€£¥([\s]*[.,]?\d[\d.,\s]*[%)\]*†‡]*$/;
const FIGURES = /^[^\p{L}]*\d[^\p{L}]*(?:\p{L}{1,2}[^\p{L}]*)?$/u;
const PLACEHOLDER = /^(?:[-–—−‡†#*.…:]{1,3}|\(?n\.?\/?a\.?\)?|\([a-z]\))$/i;
const YEARS = /^(?:19|20)\d\d(?:\s?[-–/]\s?\d{2,4})?\D{0,4}$/;
const BULLET = /^[•·∙▪■□▫◦○●◆◇❖➢➤►▶✓✔‣⁃・\uFFFD\uE000-\uF8FF]$/;
const ENUMERATOR = /^(?:\[\w{1,8}\]|[([]?(?:\d{1,3}(?:\.\d{1,3})*|\p{L}|[ivxIVX]{1,5})[.)\]]|\d{1,2}(?:\.\d{1,2})*)$/u;
const FILLER = /^(?:[.·…]{4,}|…{2,}|[-_=─━]{4,})$/;
const CAPTION =
  /^(?:(?:appendix )?(?:table|tableau|tabelle|tabla|tab\.|exhibit|figure|fig\.|chart|таблица|表|图|図|표)\s?[A-Z]{0,3}[-.]?[\dIVX]|(?:sources?|notes?)\s?:)/i;

/** One number, with its sign, currency and brackets. */
export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

/** Digits with at most a unit or a note mark, or what tables print for a missing value. */
export function isValue(text: string): boolean {
  if (text.length > LONGEST_VALUE) return false;
  return (DIGIT.test(text) && FIGURES.test(text)) || (text.length <= LONGEST_PLACEHOLDER && PLACEHOLDER.test(text));
}

/** A value that is unlikely to head a column, as a year or a range does. */
export function isDatum(text: string): boolean {
  return isValue(text) && !YEARS.test(text) && !/[-–]$|^\(\D|^\(\d\)$/.test(text.length > 1 ? text : "");
}

export function isBullet(text: string): boolean {
  return text.length === 1 && BULLET.test(text);
}

/** What leads a list item, a numbered heading or a footnote. */
export function isMarker(text: string): boolean {
  // Symbol fonts give their bullets as any character at all.
  return text.length === 1 || ENUMERATOR.test(text);
}

/** Dot leaders, or a rule typed as dashes. */
export function isFiller(text: string): boolean {
  return text.length > 1 && !isLetter(text.charCodeAt(0)) && FILLER.test(text);
}

/** The start of a caption, or of the notes under a table. */
export function isCaption(text: string): boolean {
  return CAPTION.test(text);
}

export function startsLower(text: string): boolean {
  return text !== "" && isLowerCase(text.charCodeAt(0));
}

/** Whether the text stops where no phrase can end. */
export function endsOpen(text: string): boolean {
  return /(?:\S[-–/]|[,&]|\s(?:and|or|of|the|for|to|in|with|by|from|on|at))$/.test(text);
}
