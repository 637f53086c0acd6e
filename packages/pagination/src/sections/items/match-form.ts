import { groupBy, type SectionEvidence } from "@pagewise/core";
import { linesBetween } from "../page-lines.ts";
import { keyOf, overlap, wordsOf } from "../titles.ts";
import type { FormItem, Forms } from "./forms.ts";
import type { ItemLine } from "./item-lines.ts";

/** A printed title that shares this much with the form's is that Item's. */
const SAME_TITLE = 0.5;
/** A form names itself within this many lines. */
const COVER_LINES = 60;
/** Without the form's name, it takes this many known Items to tell which form a document is. */
const TELLING_ITEMS = 3;
const MAX_OWN_ITEMS = 3;
const MAX_PLAIN_WORDS = 5;
const MAX_NAME_LINE = 50;

/** One thing that a line may be: in a 10-Q, "Item 2" has a reading in each Part. */
export interface Reading {
  item: ItemLine;
  part: string;
  number: string;
  /** Rises in the order of the form. */
  position: number;
  /** The form's titles for it, if the printed title agrees with them. */
  titles: readonly string[];
}

/** The readings of each line, under the form that the document is; none if it is no known form. */
export function readAgainstForm(items: readonly ItemLine[], forms: Forms, evidence: SectionEvidence): Reading[][] {
  const named = namedForm(Object.keys(forms), evidence);
  let best: Reading[][] = [];
  let bestCount = TELLING_ITEMS - 1;
  for (const name of named === undefined ? Object.keys(forms) : [named]) {
    const byNumber = groupBy(forms[name], ([, number]) => number.toLowerCase());
    const parts = [...new Set(forms[name].map(([part]) => part))];
    const readings = withoutDivisions(items.map((item) => readingsOf(item, byNumber, parts)));
    if (name === named) return readings;
    const known = new Set(readings.flatMap(([{ titles, number }]) => (titles.length > 0 ? number : [])));
    // No other document has an "Item 5.02" of that title.
    const count = [...known].reduce((sum, number) => sum + (number.includes(".") ? TELLING_ITEMS : 1), 0);
    if (count > bestCount) [best, bestCount] = [readings, count];
  }
  return best;
}

/** One Item 4A of the filer's own stands beside Item 4. With 4.B, 4.C and 5.A too, they are its divisions. */
function withoutDivisions(lines: readonly Reading[][]): Reading[][] {
  const read = lines.filter((readings) => readings.length > 0);
  const isOwn = ([{ titles, number }]: Reading[]): boolean => titles.length === 0 && /[a-z]$/.test(number);
  const own = new Set(read.filter(isOwn).map(([{ number }]) => number));
  return own.size > MAX_OWN_ITEMS ? read.filter((readings) => !isOwn(readings)) : read;
}

/** The form that the document's type or cover names. `10-K405` and `10-K/A` are kinds of `10-K`. */
function namedForm(names: readonly string[], { index, documentType }: SectionEvidence): string | undefined {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const formOf = (type: string): string | undefined => longestFirst.find((name) => keyOf(type).startsWith(keyOf(name)));
  if (documentType) return formOf(documentType);
  for (const line of linesBetween(0, Math.min(index.count, COVER_LINES))) {
    const type = index.length[line] <= MAX_NAME_LINE ? /^form\s*(.+)/i.exec(index.text(line))?.[1] : undefined;
    const form = type && formOf(type);
    if (form) return form;
  }
  return undefined;
}

function readingsOf(item: ItemLine, byNumber: ReadonlyMap<string, FormItem[]>, parts: readonly string[]): Reading[] {
  const read = (number: string, [part, , ...titles]: FormItem, agrees: boolean): Reading => {
    const letter = /[a-z]$/.test(number) ? number.charCodeAt(number.length - 1) : 0;
    const position = parts.indexOf(part) * 1e7 + Math.round(Number.parseFloat(number) * 100) * 128 + letter;
    return { item, part, number, position, titles: agrees ? [...titles, ...titlesJoined(item, part, byNumber)] : [] };
  };
  const [number] = item.numbers;
  for (const spelled of new Set([number + item.letter, number])) {
    const entries = byNumber.get(spelled) ?? [];
    const scores = entries.map(([, , ...titles]) => Math.max(...titles.map((title) => agreement(item, title))));
    const top = Math.max(...scores);
    if (top >= SAME_TITLE) return [read(spelled, entries[scores.indexOf(top)], true)];
  }
  const isSubsection = number.includes(".") && ![...byNumber.keys()].some((known) => known.includes("."));
  // In plain type, "Item 6. Not applicable." is still a heading, and without it Item 5 would run on.
  const isBrief = item.standsApart && item.words.length <= MAX_PLAIN_WORDS && !/["“]/.test(item.title);
  if (!(item.standsOut || isBrief) || isSubsection) return [];
  // Filers add Items of their own, such as 4A for their officers, after the form's Item of that number.
  const entries = byNumber.get(number) ?? byNumber.get(String(Number.parseInt(number, 10))) ?? [];
  return [...groupBy(entries, ([part]) => part).values()].map(([entry]) => read(number, entry, false));
}

/** The titles of the other Items under a heading such as `Items 1 and 2`, where it prints one of them. */
function titlesJoined(item: ItemLine, part: string, byNumber: ReadonlyMap<string, FormItem[]>): string[] {
  const entries = item.numbers.slice(1).flatMap((number) => byNumber.get(number) ?? []);
  const isPrinted = (title: string): boolean => wordsOf(title).every((word) => item.words.includes(word));
  return entries.flatMap(([itsPart, , ...titles]) => (itsPart === part && titles.some(isPrinted) ? titles : []));
}

function agreement({ words, standsOut }: ItemLine, title: string): number {
  const wanted = wordsOf(title);
  // A heading may say more than the form does; a sentence that opens with the title is only a mention.
  return Math.max(overlap(words, wanted), standsOut ? 0.9 * overlap(words.slice(0, wanted.length), wanted) : 0);
}
