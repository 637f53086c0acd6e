import { asName, asNumber } from "../file/objects.ts";
import type { Dict } from "../pdfjs/index.ts";

/** What a font looks like, whatever its size. */
export interface Face {
  name: string;
  weight: number;
  flags: number;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** In em, both positive. */
  ascent: number;
  descent: number;
}

const FIXED_PITCH = 1 << 0;
export const SERIF: number = 1 << 1;
export const SYMBOLIC: number = 1 << 2;
const NONSYMBOLIC = 1 << 5;
const ITALIC = 1 << 6;
const FORCE_BOLD = 1 << 18;

const REGULAR_WEIGHT = 400;
const LEAST_BOLD_WEIGHT = 600;
const BOLD_WEIGHT = 700;
/** The first that a name matches gives the weight. The last pattern is for TeX's and URW's short names. */
const WEIGHTS: readonly [RegExp, number][] = [
  [/(?:semi|demi)[- ]?bold|demi(?!light)|-Sb|Smbd/i, 600],
  [/(?:extra|ultra)[- ]?bold|heavy/i, 800],
  [/black(?!ad|board|letter)|-Blk/i, 900],
  [/bold/i, BOLD_WEIGHT],
  [/(?:extra|ultra)[- ]?light|[-, ]thin/i, 200],
  [/light/i, 300],
  [/medium/i, 500],
  [/^(?:CM|EC|SF|CS)(?:SS)?(?:BX|B\d|MIB|BSY|SX|RB)|-Medi(?:Ital)?$|[-.]Bd|[a-z]T?B$|[-.,]BI?$|-W[6-9]/, BOLD_WEIGHT],
  [/regular|roman$|book$/i, REGULAR_WEIGHT],
];
const ITALIC_NAME =
  /[Ii]tal|ITAL|[Oo]bli|[Ss]lant|[Kk]ursiv|[a-z-]It(?:$|[A-Z])|\.B?I$|^(?:CM|EC|SF)(?:BX)?(?:TI|MI|SL)/;
const MONOSPACE_NAME =
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|NimbusMon|code(?:pro|-|$)|^(?:CM|EC|SF)(?:SL|I)?TT/i;

/** Descriptors often hold zeros, or the extent of the tallest bracket. These are the usual and the believable, in em. */
const ASCENT = { usual: 0.8, least: 0.5, most: 1.1 };
const DESCENT = { usual: 0.2, least: 0.1, most: 0.4 };

export function describeFace(font: Dict, descriptor: Dict | undefined): Face {
  const given = asName(font.get("BaseFont")) ?? asName(descriptor?.get("FontName")) ?? asName(font.get("Name")) ?? "";
  const name = decodeName(given).replace(/^[A-Z]{6}\+/, "");
  const numberAt = (key: string): number | undefined => asNumber(descriptor?.get(key));
  const flags = numberAt("Flags") ?? (/^(?:Symbol|ZapfDingbats)/.test(name) ? SYMBOLIC : NONSYMBOLIC);
  const weight = weightOf(name, flags, numberAt("FontWeight"));
  return {
    name,
    weight,
    flags,
    bold: weight >= LEAST_BOLD_WEIGHT,
    italic: (flags & ITALIC) !== 0 || Boolean(numberAt("ItalicAngle")) || ITALIC_NAME.test(name),
    // CJK fonts set the flag for their square ideographs, in running text.
    monospace: ((flags & FIXED_PITCH) !== 0 && !font.has("CIDSystemInfo")) || MONOSPACE_NAME.test(name),
    ascent: extent(numberAt("Ascent"), ASCENT),
    descent: extent(numberAt("Descent"), DESCENT),
  };
}

function weightOf(name: string, flags: number, declared: number | undefined): number {
  const named = WEIGHTS.find(([pattern]) => pattern.test(name))?.[1];
  if (named !== undefined) return named;
  if (flags & FORCE_BOLD) return BOLD_WEIGHT;
  return declared !== undefined && declared >= 100 && declared <= 900 ? declared : REGULAR_WEIGHT;
}

function extent(thousandths: number | undefined, { usual, least, most }: typeof ASCENT): number {
  const em = Math.abs(thousandths ?? 0) / 1000;
  return em >= least && em <= most ? em : usual;
}

/** Names should be UTF-8, but older ones are in any local encoding, and stay as they are. */
function decodeName(name: string): string {
  if (/^[ -~]*$/.test(name)) return name;
  const decoded = new TextDecoder().decode(Uint8Array.from(name, (char) => char.charCodeAt(0)));
  return (decoded.includes("\ufffd") ? name : decoded).replace(/\p{Cc}/gu, "");
}
