import { type GlyphBuffer, type GlyphPage, isLowerCase, isUpperCase, type Plugin, withDefaults } from "@pagewise/core";
import { removeGlyphs, sizeAt, stepAcross, stepAlong } from "./glyph-edits.ts";

export interface AccentOptions {
  /** How far an accent's baseline may lie from its letter's, in em. */
  reach: number;
}

const DEFAULTS: AccentOptions = { reach: 0.6 };

/** Accents that take up room of their own, and at the same place their combining forms. */
const SPACING = "`^~¨¯´¸ˆˇˉˊˋ˘˙˚˛˜˝";
const COMBINING =
  "\u0300\u0302\u0303\u0308\u0304\u0301\u0327\u0302\u030c\u0304\u0301\u0300\u0306\u0307\u030a\u0328\u0303\u030b";
const DOTLESS: Readonly<Record<string, string>> = { ı: "i", ȷ: "j" };
/** Where an accent's letter is painted: TeX puts it next, others before, and under two accents one further. */
const NEIGHBOURS = [1, -1, 2, -2];

/** Composes accents that are painted as glyphs of their own with the letters that bear them. */
export function accents(options?: Partial<AccentOptions>): Plugin {
  const settings = withDefaults("accents", DEFAULTS, options);
  return { name: "accents", glyphPass: (page) => composeAccents(page, settings) };
}

export function composeAccents(page: GlyphPage, { reach }: AccentOptions = DEFAULTS): void {
  const { glyphs } = page;
  const composed: number[] = [];
  for (let at = nextAccent(glyphs, 0); at < glyphs.count; at = nextAccent(glyphs, at + 1)) {
    const accent = String.fromCharCode(glyphs.unit[at]);
    const mark = glyphs.unit[at] >= 0x300 ? accent : COMBINING[SPACING.indexOf(accent)];
    if (mark === undefined || glyphs.joined[at] === 1) continue;
    const step = NEIGHBOURS.find((distance) => bears(glyphs, at + distance, at, reach));
    if (step === undefined) continue;
    const letter = String.fromCharCode(glyphs.unit[at + step]);
    const whole = ((DOTLESS[letter] ?? letter) + mark).normalize("NFC");
    if (whole.length === 1) {
      glyphs.unit[at + step] = whole.charCodeAt(0);
      composed.push(at);
    } else if (Math.abs(step) === 1) attach(glyphs, Math.min(at, at + step), at + step, mark);
    if (whole.length > 1 && step === 1) at++;
  }
  removeGlyphs(page, composed);
}

function nextAccent({ unit, count }: GlyphBuffer, from: number): number {
  for (let at = from; at < count; at++) {
    const code = unit[at];
    if (code < 0x7e ? code === 0x5e || code === 0x60 : code <= 0xb8 || (code >= 0x2c6 && code < 0x370)) return at;
  }
  return count;
}

/** Whether the glyph at `letter` is a letter that stands under the middle of the accent. */
function bears(glyphs: GlyphBuffer, letter: number, accent: number, reach: number): boolean {
  const { unit, advance, count } = glyphs;
  if (letter < 0 || letter >= count || !(isLowerCase(unit[letter]) || isUpperCase(unit[letter]))) return false;
  const size = sizeAt(glyphs, letter);
  if (Math.abs(stepAcross(glyphs, letter, accent)) > reach * size) return false;
  // A combining mark without width hangs back from its origin.
  const overhang = advance[accent] === 0 && unit[accent] >= 0x300 ? -size / 8 : advance[accent] / 2;
  const middle = stepAlong(glyphs, letter, accent) + overhang;
  return middle > 0 && middle < advance[letter];
}

/** Rewrites the two glyphs from `first` on as the letter and then its mark, where Unicode has no single character. */
function attach(glyphs: GlyphBuffer, first: number, letter: number, mark: string): void {
  const { unit, x, y, advance, style, joined } = glyphs;
  for (const values of [unit, x, y, advance, style]) values.fill(values[letter], first, first + 2);
  unit[first + 1] = mark.charCodeAt(0);
  joined[first + 1] = 1;
}
