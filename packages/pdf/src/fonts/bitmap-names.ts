// Bitmap fonts from TeX and some printer drivers name each glyph for its code: `a65`, `C65`, `G41`.

const LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"];
/** Where the ligatures start in TeX's two text encodings. */
const OT1_LIGATURES = 11;
const T1_LIGATURES = 27;
const T1_PUNCTUATION: Readonly<Record<number, string>> = { 16: "“", 17: "”", 21: "–", 22: "—", 136: "•" };
/** Mathematical fonts have Greek letters at those codes, which are not this many times as wide as an f. */
const LIGATURE_WIDTH = 1.6;

/** The text of a glyph whose name is only its code. Matplotlib's names are glyph numbers, but its codes are text too. */
export function textOfNumberedGlyph(name: string, code: number, widthOf: (code: number) => number): string | undefined {
  const digits = name.replace(/^[a-zA-Z]/, "");
  if (!name.startsWith("uni0000") && Number(digits) !== code && Number(`0x${digits}`) !== code) return undefined;
  const widthOfF = widthOf("f".charCodeAt(0));
  const hasLigaturesAt = (first: number): boolean => widthOfF > 0 && widthOf(first + 1) >= LIGATURE_WIDTH * widthOfF;
  if (hasLigaturesAt(OT1_LIGATURES)) return LIGATURES[code - OT1_LIGATURES] ?? String.fromCharCode(code);
  const special = hasLigaturesAt(T1_LIGATURES) ? (LIGATURES[code - T1_LIGATURES] ?? T1_PUNCTUATION[code]) : undefined;
  return special ?? String.fromCharCode(code);
}
