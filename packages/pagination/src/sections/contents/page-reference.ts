import { bareLabel } from "../../pages/labels.ts";

const LABEL = String.raw`(?:[A-Z]{1,3}\s?[-‑–]\s?){0,2}(?:\d{1,4}|[ivxlc]{1,7})`;
/** One page, a range or a list of them, at the end of a line. */
const PAGES = new RegExp(
  String.raw`(?<=[\s.…·_])(?:[Pp]ages?\s)?(${LABEL})(?:\s?[-–]\s?(${LABEL}))?(?:,\s?[\dA-Z–-]+)*$`,
);
const LEADERS = " \t.…·․‥_-–—";
/** The pages of a row fit in this many characters. */
const MAX_REFERENCE_LENGTH = 40;

/** A line that ends with a page number, taken apart. */
export interface PageReference {
  title: string;
  first: string;
  /** The end of a range such as `4-18`. */
  last: string | undefined;
  /** Whether leaders or a wide gap part the number from the title, so that it is not the title's last word. */
  isSetApart: boolean;
}

export function splitPageReference(text: string): PageReference | undefined {
  const tail = text.slice(-MAX_REFERENCE_LENGTH);
  const match = PAGES.exec(tail);
  if (!match) return undefined;
  const numberAt = text.length - match[0].length;
  let titleEnd = numberAt;
  while (titleEnd > 0 && LEADERS.includes(text[titleEnd - 1])) titleEnd--;
  const gap = text.slice(titleEnd, numberAt);
  const title = text.slice(0, titleEnd);
  if ((gap === "." && !/\p{L}{3}$/u.test(title)) || !/\p{L}/u.test(title)) return undefined;
  const isSetApart = /\t|\s\s|[.·․_]\s?[.·․_]|[…‥]/.test(gap);
  return { title, first: plainLabel(match[1]), last: match[2] && plainLabel(match[2]), isSetApart };
}

/** A page's label in the one spelling by which it is looked up. */
export function plainLabel(label: string): string {
  return bareLabel(label).toLowerCase();
}
