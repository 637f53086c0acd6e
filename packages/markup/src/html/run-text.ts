import { firstWhere } from "@pagewise/core";
import { decodeHTMLAttribute } from "entities/decode";
import { cleanPreformatted, cleanText } from "./characters.ts";
import { type Flow, Gap } from "./flow.ts";
import { Format } from "./format.ts";

/** The check boxes and bullets that filings draw with the letters of picture fonts. */
const WINGDINGS = pairs("o☐ ¨☐ q☐ x☒ ý☒ þ☑ ü✓ l● n■ §▪ Ÿ• Ø➢");
const WINGDINGS_2 = pairs("£☐ R☑ S☒ T☒ P✓");

function pairs(list: string): Map<string, string> {
  return new Map(list.split(" ").map((pair) => [pair[0], pair[1]]));
}

/** The text of a run, or of the part of it from `start` to `end`. */
export function runText(flow: Flow, run: number, start: number, end: number): string {
  const format = flow.runs.format.values[run];
  const source = flow.text.slice(start, end);
  const text = format & Format.keepsSpaces ? cleanPreformatted(source) : cleanText(source);
  if (!(format & (Format.wingdings | Format.wingdings2))) return text;
  return (format & Format.wingdings ? WINGDINGS : WINGDINGS_2).get(text) ?? text;
}

/** What stands between a run and the one before it on the same line. */
export function gapText(flow: Flow, run: number): string {
  const gap = flow.runs.gap.values[run];
  if (gap === Gap.none) return "";
  return gap === Gap.cell ? "\t" : " ".repeat(flow.runs.spaces.get(run) ?? 1);
}

/** The `href` of the link around a run. */
export function hrefOf({ hrefs }: Flow, run: number): string {
  const { value } = hrefs[firstWhere(hrefs.length, (index) => hrefs[index].run > run) - 1];
  return decodeHTMLAttribute(value)
    .replace(/\p{Cc}/gu, "")
    .trim();
}
