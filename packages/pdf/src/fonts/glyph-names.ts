import commonGlyphs from "#generated/common-glyphs";
import { onDemand } from "../on-demand.ts";

const glyphList = onDemand(() => import("../pdfjs/glyph-list.ts"));
let common: Map<string, number> | undefined;

/** The text of a glyph name, by the rules of the Adobe Glyph List: `eacute`, `f_i.alt`, `uni20AC`, `u1F600`. */
export function textOfName(name: string, dingbats = false): string | undefined {
  common ??= new Map(Object.entries(JSON.parse(commonGlyphs)));
  const known = common.get(name);
  if (known !== undefined) return String.fromCharCode(known);
  const stem = name.split(".", 1)[0];
  if (stem === "") return undefined;
  if (stem !== name) return textOfName(stem, dingbats);
  if (name.includes("_")) {
    const parts = name.split("_").map((part) => textOfName(part, dingbats));
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  if (/^uni(?:[\da-fA-F]{4})+$/.test(name)) {
    return name.slice(3).replace(/.{4}/g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
  if (/^u(?:10|[\dA-F])?[\dA-F]{4}$/.test(name)) return String.fromCodePoint(Number.parseInt(name.slice(1), 16));
  if (!dingbats && /^[a-zA-Z]?\d+$/.test(name)) return undefined;
  const listed = glyphList().codePointOf(name, dingbats);
  return listed ? String.fromCodePoint(listed) : undefined;
}
