import { Hint, type LineIndex } from "@pagewise/core";
import { distance } from "fastest-levenshtein";
import { linesBetween } from "../page-lines.ts";
import { beforeRunIn, isTitleCase, keyOf, overlap, parseTitle, type Title, tidy, wordsOf } from "../titles.ts";
import { splitPageReference } from "./page-reference.ts";

const SCORES = { equal: 1, runIn: 0.8, misspelt: 0.75, longer: 0.6, shorter: 0.55, reworded: 0.45, sameNumber: 0.2 };
/** With a dot, unlike a page number, and shorter than an amount. */
const LONE_NUMBER = /^\w{1,4}\.(?:\d{1,2}\.?)*$(?<!\d{3})/;
const MAX_TITLE_LINES = 5;
const MAX_HEADING_LENGTH = 200;
const MISSPELT_SHARE = 0.15;
const REWORDED_OVERLAP = 0.6;

/** A title to look for. */
export interface Wanted extends Title {
  text: string;
  key: string;
  /** With the numbering. */
  wholeKey: string;
  words: string[];
}

export interface Match {
  line: number;
  /** The heading as the page prints it. */
  title: string;
  /** The title that was looked for. */
  wanted: Wanted;
  score: number;
  /** Whether the heading shares its line with a paragraph, whose look the line then has. */
  runsIn: boolean;
}

export function wantedOf(text: string): Wanted {
  const title = parseTitle(text);
  return { ...title, text, key: keyOf(title.name), wholeKey: keyOf(text), words: wordsOf(title.name) };
}

/** How well the text that starts at a line serves as the wanted heading. */
export function matchTitle(index: LineIndex, line: number, wanted: Wanted): Match | undefined {
  const text = index.text(line).slice(0, wanted.text.length + MAX_HEADING_LENGTH);
  const { numbering, name } = parseTitle(text);
  const [ours, theirs] = [numbering, wanted.numbering];
  const sameNumber = ours !== undefined && ours.number === theirs?.number;
  const clash = ours && theirs && !sameNumber && ours.kind === theirs.kind && ours.digits === theirs.digits;
  const isPartAbove = ours?.kind === "part" && theirs !== undefined && theirs.kind !== "part";
  if (clash || (name === "" && (isPartAbove || (!sameNumber && !ours?.kind)))) return undefined;
  const found = compare(index, line, text, name, wanted);
  if (found && splitPageReference(found.title)?.isSetApart && found.score < SCORES.equal) return undefined;
  if (found) return { ...found, line, wanted, score: found.score + (sameNumber ? SCORES.sameNumber : 0) };
  const isNamed = sameNumber && ours.kind !== "" && isTitleCase(text) && text.length < MAX_HEADING_LENGTH;
  return isNamed ? { line, wanted, title: tidy(text), score: SCORES.shorter, runsIn: false } : undefined;
}

type Comparison = Pick<Match, "title" | "score" | "runsIn">;

function compare(index: LineIndex, line: number, text: string, name: string, wanted: Wanted): Comparison | undefined {
  const as = (title: string, score: number): Comparison => ({
    title: tidy(title),
    score,
    runsIn: score === SCORES.runIn,
  });
  const firstKey = keyOf(name);
  if (wanted.key === "") return undefined;
  // What reads as a numbering on one side may be the title's first word on the other, as in "B Tests".
  const numberKey = keyOf(text.slice(0, text.length - name.length));
  const isEqual = (key: string): boolean =>
    key === wanted.wholeKey ||
    (wanted.key.endsWith(key) && numberKey.endsWith(wanted.key.slice(0, wanted.key.length - key.length)));
  let [whole, key] = [text, firstKey];
  for (let next = line + 1; next < Math.min(index.count, line + MAX_TITLE_LINES) && !isEqual(key); next++) {
    if (key.length >= wanted.key.length || !isNear(key, wanted.key.slice(0, key.length))) break;
    const more = index.text(next).slice(0, MAX_HEADING_LENGTH);
    whole += ` ${more}`;
    key += keyOf(more);
  }
  if (isEqual(key)) return as(whole, SCORES.equal);
  const lead = beforeRunIn(name.split("\t")[0]);
  if (lead !== name && (isNear(keyOf(lead), wanted.key) || keyOf(lead.replace(/\([^()]*\)\W*$/, "")) === wanted.key)) {
    return as(text.slice(0, text.length - name.length) + lead, SCORES.runIn);
  }
  if (isNear(key, wanted.key)) return as(whole, SCORES.misspelt);
  const isHeading = index.hints[line] & (Hint.bold | Hint.heading) || (name !== "" && isTitleCase(name));
  if (!isHeading || text.length >= MAX_HEADING_LENGTH || name.includes("\t")) return undefined;
  if (firstKey.startsWith(wanted.key)) return as(text, SCORES.longer);
  const mainKey = keyOf(name.replace(/\(.*/, ""));
  if (mainKey.length * 4 >= wanted.key.length && wanted.key.startsWith(mainKey)) return as(text, SCORES.shorter);
  const words = wordsOf(name);
  const isReworded = overlap(words, wanted.words) >= REWORDED_OVERLAP && words.slice(0, 3).includes(wanted.words[0]);
  return isReworded ? as(text, SCORES.reworded) : undefined;
}

function isNear(a: string, b: string): boolean {
  const allowed = MISSPELT_SHARE * b.length;
  return Math.abs(a.length - b.length) <= allowed && distance(a, b) <= allowed;
}

/** The match from the line or two before it, if they hold only the heading's number, as `Chapter 3` does. */
export function numberLineBefore(index: LineIndex, match: Match): Match {
  if (match.line === 0 || parseTitle(match.title).numbering) return match;
  const line = match.line - (match.line > 1 && /^(?:chapter|appendix)$/i.test(index.text(match.line - 2)) ? 2 : 1);
  const text = linesBetween(line, match.line)
    .map((each) => index.text(each))
    .join(" ");
  const { numbering, name } = parseTitle(text);
  const wanted = match.wanted.numbering;
  if (!numbering || name !== "" || numbering.kind === "part") return match;
  const belongs = wanted ? wanted.number === numbering.number : numbering.kind !== "" || LONE_NUMBER.test(text);
  return belongs ? { ...match, line, title: tidy(`${text} ${match.title}`) } : match;
}
