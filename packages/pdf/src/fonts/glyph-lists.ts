import { firstWhere } from "@pagewise/core";
import { adobe, dingbats, type GlyphList } from "#generated/glyph-lists";

const UNIT_DIGITS = 4;

function lookUpIn(list: GlyphList): (name: string) => string | undefined {
  let sorted: string[] | undefined;
  return (name) => {
    sorted ??= list.names.split(" ");
    const names = sorted;
    const at = firstWhere(names.length, (other) => names[other] >= name);
    if (names[at] !== name) return undefined;
    return String.fromCharCode(Number.parseInt(list.units.slice(UNIT_DIGITS * at, UNIT_DIGITS * (at + 1)), 16));
  };
}

/** The character that the Adobe Glyph List gives a name. */
export const inAdobeList: (name: string) => string | undefined = lookUpIn(adobe);
export const inDingbatsList: (name: string) => string | undefined = lookUpIn(dingbats);
