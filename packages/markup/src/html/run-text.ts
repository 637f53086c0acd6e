import { firstWhere } from "@pagewise/core";
import { decodeHTMLAttribute } from "entities/decode";
import { cleanPreformatted, cleanText } from "./characters.ts";
import { type Flow, Gap } from "./flow.ts";
import { Format, PictureFont } from "./format.ts";

/** Word writes a picture font's letter as a private character this much higher. */
const PRIVATE_OFFSET = 0xf000;
/** The check boxes, bullets and signs that filings draw with the letters of picture fonts. */
const PICTURES = new Map<number, Map<string, string>>([
  [PictureFont.wingdings, pairs("o☐ ¨☐ q☐ r☐ x☒ ý☒ þ☑ ü✓ l● n■ §▪ Ÿ• \x9f• Ø➢")],
  [PictureFont.wingdings2, pairs("£☐ R☑ S☒ T☒ P✓ —• \x97•")],
  [PictureFont.symbol, pairs("·• ¾— Ò® â® Ó© ã© Ô™ ä™ £≤ ³≥ ´×")],
]);
const NUMERATOR = /^\d\d?(?:<[^>]*>)*(?:\/|⁄|&frasl;|&#8260;|&#47;)/;
/** Room for the tags between a numerator and its stroke. */
const FRACTION_REACH = 200;

function pairs(list: string): Map<string, string> {
  return new Map(
    list.split(" ").flatMap(([letter, picture]) => [
      [letter, picture],
      [String.fromCharCode(PRIVATE_OFFSET + letter.charCodeAt(0)), picture],
    ]),
  );
}

/** The text of a run, or of the part of it from `start` to `end`. */
export function runText(flow: Flow, run: number, start: number, end: number): string {
  const format = flow.runs.format.values[run];
  const source = flow.text.slice(start, end);
  const text = format & Format.keepsSpaces ? cleanPreformatted(source) : cleanText(source);
  if (!(format & Format.pictureFont)) return text;
  return PICTURES.get(format & Format.pictureFont)?.get(text) ?? text;
}

/** What stands between a run and the one before it on the same line. */
export function gapText(flow: Flow, run: number): string {
  const gap = flow.runs.gap.values[run];
  if (gap === Gap.none) return opensFraction(flow, run) ? " " : "";
  return gap === Gap.cell ? "\t" : " ".repeat(flow.runs.spaces.get(run) ?? 1);
}

/** Without a space, `5<sup>1</sup>/<sub>2</sub>` would read as 51/2. */
function opensFraction({ runs, text }: Flow, run: number): boolean {
  if (!(runs.format.values[run] & Format.superscript)) return false;
  const start = runs.start.values[run];
  return /\d/.test(text[runs.end.values[run - 1] - 1]) && NUMERATOR.test(text.slice(start, start + FRACTION_REACH));
}

/** The `href` of the link around a run. */
export function hrefOf({ hrefs }: Flow, run: number): string {
  const { value } = hrefs[firstWhere(hrefs.length, (index) => hrefs[index].run > run) - 1];
  return decodeHTMLAttribute(value)
    .replace(/\p{Cc}/gu, "")
    .trim();
}
