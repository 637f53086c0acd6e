import { parseLabel } from "../pages/labels.ts";

/** What numbers a heading: `Item 1A` has the kind `item` and the number `1a`; `2.3` has no kind. */
export interface Numbering {
  kind: string;
  /** In lower case, with roman numerals and number words as digits. */
  number: string;
  /** Whether it is printed in digits, as opposed to letters or roman numerals. */
  digits: boolean;
}

export interface Title {
  numbering: Numbering | undefined;
  /** What follows the numbering. */
  name: string;
}

const KINDS = "item|part|book|act|chapter|chapitre|kapitel|глава|section|article|appendix|annex|note|proposal|exhibit";
const NUMBER_WORDS = `one two three four five six seven eight nine ten eleven twelve
  thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const WITH_KIND = new RegExp(
  String.raw`^(${KINDS})(?:\.?\s*(?:no\.?\s*|#)?(\d+(?:\.\d+)*(?:\.?[a-z](?![a-z'’]))?)(?:\s?\(t\))?` +
    String.raw`|\s+((?:[ivxl]+|[a-z]|(?!twenty-[a-z])(?:${NUMBER_WORDS.join("|")}))(?:\.\d+)*)(?![a-z'’]))`,
  "i",
);
const BARE =
  /^(?:§\s*)?(?:(\d{1,3}(?:\.\d{1,3})*|[A-Z](?:\.\d{1,3})+)(?:[.):]?(?:\s|$)|\.(?=\D))|([IVXL]+|[A-Z])[.)](?![A-Z]\.))/;
/** The number in "Section 16(a) Reports" is that of a law. */
const STATUTE = /^section\s+\d+\(/i;
const CJK_CHAPTER = /^第\s*(\d+)\s*[章장]/;
const SEPARATORS = /^[\s.:)|\-–—―‑·•]+/;
const MINOR_WORDS = new Set("a an and as at by for from in into its of on or our the to upon vs with".split(" "));
/** Words count as the same when this many first letters agree, which absorbs most endings. */
const STEM_LENGTH = 6;

export function parseTitle(text: string): Title {
  const named = WITH_KIND.exec(text);
  const match = named ?? BARE.exec(text) ?? CJK_CHAPTER.exec(text);
  if (!match || STATUTE.test(text)) return { numbering: undefined, name: text };
  const kind = named ? named[1].toLowerCase() : "";
  const printed = (named ? (match[2] ?? match[3]) : (match[1] ?? match[2])).toLowerCase();
  const numbering = { kind, number: plainNumber(printed, kind), digits: /^\d/.test(printed) };
  return { numbering, name: text.slice(match[0].length).replace(SEPARATORS, "") };
}

function plainNumber(printed: string, kind: string): string {
  if (NUMBER_WORDS.includes(printed)) return String(NUMBER_WORDS.indexOf(printed) + 1);
  if (!/^[ivxl]+$/.test(printed) || (printed.length === 1 && /appendix|annex|exhibit/.test(kind))) {
    return printed.replace(/^(\d+)\.([a-z])$/, "$1$2");
  }
  return String(parseLabel(printed)?.value ?? printed);
}

/** The text's letters and digits, in lower case and without accents: equal for two printings of a title. */
export function keyOf(text: string): string {
  return foldCase(text).replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The words that carry a title's meaning, in lower case and in the singular. */
export function wordsOf(text: string): string[] {
  const words = foldCase(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !MINOR_WORDS.has(word)).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));
}

function foldCase(text: string): string {
  const plain = /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f’]/g, "") : text;
  return plain.toLowerCase().replace(/['`&]/g, (sign) => (sign === "&" ? " and " : ""));
}

/** The share of their words that two titles have in common, from 0 to 1. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const [ours, theirs] = [a, b].map((words) => new Set(words.map((word) => word.slice(0, STEM_LENGTH))));
  let shared = 0;
  for (const stem of ours) if (theirs.has(stem)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (ours.size + theirs.size);
}

export function isUpperCase(text: string): boolean {
  return /\p{Lu}{2}/u.test(text) && !/\p{Ll}{3}/u.test(text);
}

/** Whether the text is in capitals, or nearly all of its longer words start with one. */
export function isTitleCase(text: string): boolean {
  const words = (text.match(/\p{L}[\p{L}'’-]{3,}/gu) ?? []).filter((word) => !MINOR_WORDS.has(word));
  const lower = words.filter((word) => /^\p{Ll}/u.test(word)).length;
  return /\p{Lu}/u.test(text) && lower * 4 <= words.length;
}

/** Whether the text is prose: it ends with a full stop or holds one, and is not in a title's case. */
export function isSentence(text: string): boolean {
  return /\p{Ll}{2}[)"”]?(?:[.:]$|\.\s+\p{Lu}\p{Ll}+ \p{Ll})|。/u.test(text) && !isTitleCase(text);
}

/** A heading that runs into its paragraph, without the paragraph. */
export function beforeRunIn(name: string): string {
  const stop = name.search(/(?<=\p{L}{3}|[)\]])[.:]\s+(?=\S)/u);
  return stop < 0 ? name : name.slice(0, stop + 1);
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").replace(/¶$/, "").trim();
}

/** Whether the title says that it repeats a heading from an earlier page. */
export function isContinuation(text: string): boolean {
  return /[(\-–—,]\s*(?:continued|concluded|cont['’]?d?\.?)\s*\)?[.:]?$/i.test(text);
}

/** Whether the title is one of those that stand beside numbered chapters without a number. */
export function isBackMatter(text: string): boolean {
  return /^(?:references|bibliography|acknowledge?ments?|appendix|appendices|index|glossary|signatures?)\W*$/i.test(
    text,
  );
}
