import type { LocatedSection } from "@pagewise/core";
import { distance } from "fastest-levenshtein";
import { keyOf, type Numbering, parseTitle, wordsOf } from "./titles.ts";

/** How well a query names a section; more is better. */
export const Fit = { none: 0, opening: 1, misspelt: 2, exact: 3 } as const;

/** An Item by its number alone, as `form-items` names it. */
const ITEM_NAME = /^(?:Part \S+ )?Item \d[\dA-Z.]*$/;
/** Shorter words differ too easily to be taken for each other. */
const MIN_MISSPELT_LENGTH = 4;
/** The first words of a title name it if they are at least two, and this share of it. */
const MIN_OPENING_SHARE = 0.25;

/** A query, or one of a section's names, taken apart. */
export interface Name {
  /** The number of the Part in `Part II Item 1`. */
  part: string | undefined;
  numbering: Numbering | undefined;
  key: string;
  words: string[];
  /** The key of the whole text, in case its first word only looks like a number. */
  wholeKey: string;
  /** The words before a colon, dash or bracket. */
  mainWords: string[];
}

export function parseName(text: string): Name {
  const outer = parseTitle(text.trim().replace(/^(\d+[a-z])$/i, "Item $1"));
  const inner = outer.numbering?.kind === "part" ? parseTitle(outer.name.replace(/^[,\s]+/, "")) : undefined;
  const { numbering, name } = inner?.numbering?.kind ? inner : outer;
  return {
    part: numbering === outer.numbering ? undefined : outer.numbering?.number,
    numbering,
    key: keyOf(name),
    words: wordsOf(name),
    wholeKey: keyOf(text),
    mainWords: wordsOf(name.split(/[:;(—–]| - /)[0]),
  };
}

export function fitOf(query: Name, section: LocatedSection): number {
  const names = [...new Set([section.title, ...section.aliases])].map(parseName);
  if (query.key !== "" && names.some(({ wholeKey, key }) => wholeKey === query.wholeKey || key === query.wholeKey)) {
    return Fit.exact;
  }
  // A finder that names the Item has read its number better than the title shows it: "Item 1(a)" is 1A.
  const items = section.aliases.filter((alias) => ITEM_NAME.test(alias));
  const numbered = items.length > 0 ? items.map(parseName) : names;
  if (query.numbering && !numbered.some((name) => hasNumber(name, query, section.rank))) return Fit.none;
  if (query.key === "") return query.numbering ? Fit.exact : Fit.none;
  return Math.max(...names.map((name) => fitOfWords(query, name)));
}

function hasNumber({ numbering, part }: Name, query: Name, rank: number): boolean {
  if (!numbering || numbering.number !== query.numbering?.number) return false;
  if (query.part !== undefined && query.part !== part) return false;
  const { kind } = query.numbering;
  if (kind === numbering.kind) return true;
  if (kind === "") return numbering.kind !== "part";
  // "Section 6" and "Appendix A" are often printed as "6." and "A.", as the points of a list are too.
  return numbering.kind === "" && (/section|chapter/.test(kind) || (kind === "appendix" && rank <= 2));
}

function fitOfWords({ key, words }: Name, name: Name): number {
  if (key === name.key) return Fit.exact;
  if (words.length === 0 || words.length > name.words.length) return Fit.none;
  if (!words.every((word, at) => isSameWord(word, name.words[at]))) return Fit.none;
  const isWhole = words.length === name.words.length;
  if (isWhole) return words.every((word, at) => word === name.words[at]) ? Fit.exact : Fit.misspelt;
  if (words.length === name.mainWords.length) return Fit.misspelt;
  return words.length >= Math.max(2, MIN_OPENING_SHARE * name.words.length) ? Fit.opening : Fit.none;
}

/** One slip of the finger apart: two would make "Internal" of "External". */
function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (Math.max(a.length, b.length) < MIN_MISSPELT_LENGTH || /\d|^[ivx]+$/.test(a + b)) return false;
  const edits = Math.min(distance(a, b), distance(a, `${b}s`), distance(`${a}s`, b));
  return edits <= 1 || (edits === 2 && [...a].sort().join() === [...b].sort().join());
}

/** How unlike the query a title is, from 0, for suggesting the nearest. */
export function remoteness(query: Name, title: string): number {
  const name = parseName(title);
  if (query.key === "") {
    const apart = Number.parseFloat(name.numbering?.number ?? "") - Number.parseFloat(query.numbering?.number ?? "");
    return name.numbering?.kind === query.numbering?.kind && !Number.isNaN(apart) ? 1 - 1 / (1 + Math.abs(apart)) : 1;
  }
  const edits = distance(query.key, name.key) / Math.max(query.key.length, name.key.length);
  return name.key.includes(query.key) ? edits / 4 : edits;
}
