import { inAdobeList, inDingbatsList } from "./glyph-lists.ts";

/** Symbols of TeX's mathematical fonts that the glyph list lacks. */
const TEX_NAMES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ceilingleft: 0x2308,
    ceilingright: 0x2309,
    circledivide: 0x2298,
    epsilon1: 0x03f5,
    floorleft: 0x230a,
    floorright: 0x230b,
    Ifractur: 0x2111,
    lessmuch: 0x226a,
    lscript: 0x2113,
    mapsto: 0x21a6,
    negationslash: 0x0338,
    notexistential: 0x2204,
    owner: 0x220b,
    pi1: 0x03d6,
    Rfractur: 0x211c,
    rho1: 0x03f1,
    similarequal: 0x2243,
    squaresolid: 0x25a0,
    square: 0x25a1,
    star: 0x22c6,
    triangleleft: 0x25c1,
    triangleright: 0x25b7,
    trianglerightsld: 0x25b6,
    turnstileright: 0x22a3,
    vector: 0x20d7,
  }),
);

const VARIANT = /^(.+)(?:small|oldstyle|superior|inferior|fitted|sans|serif)$/;

/** The text of a glyph name, by the rules of the Adobe Glyph List: `eacute`, `f_i.alt`, `uni20AC`, `u1F600`. */
export function textOfName(name: string, dingbats = false): string | undefined {
  const listed = listedText(name, dingbats);
  if (listed !== undefined) return listed;
  const stem = name.split(".", 1)[0];
  if (stem === "") return undefined;
  if (stem !== name) return textOfName(stem, dingbats);
  if (name.includes("_")) {
    const parts = name.split("_").map((part) => textOfName(part, dingbats));
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  // Matplotlib numbers its glyphs like this, which says nothing of their text.
  if (/^uni0000/.test(name)) return undefined;
  if (/^uni(?:[\da-fA-F]{4})+$/.test(name)) {
    return name.slice(3).replace(/.{4}/g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
  return /^u(?:10|[\dA-F])?[\dA-F]{4}$/.test(name)
    ? String.fromCodePoint(Number.parseInt(name.slice(1), 16))
    : undefined;
}

function listedText(name: string, dingbats: boolean): string | undefined {
  const symbol = TEX_NAMES.get(name);
  if (symbol !== undefined) return String.fromCharCode(symbol);
  const text = (dingbats ? inDingbatsList(name) : undefined) ?? inAdobeList(name);
  const plain = text !== undefined && isAdobePrivate(text) ? VARIANT.exec(name)?.[1] : undefined;
  return (plain && inAdobeList(plain)?.toLowerCase()) || text;
}

/** The glyph list gives small capitals, old-style figures and the like private characters, which no search finds. */
export function isAdobePrivate(text: string): boolean {
  return text >= "\uf6be" && text <= "\uf8ea";
}
export function isVariant(name: string): boolean {
  return VARIANT.test(name);
}
