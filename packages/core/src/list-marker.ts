import type { Line } from "./model.ts";

export interface ListMarker {
  /** `number` is `1.` or `1)`; `label` is any other enumerator, such as `(a)`, `iv.` or `[3]`. */
  kind: "bullet" | "number" | "label";
  text: string;
  /** Where the item's own text starts in the line. */
  end: number;
}

/** Bullets that need no space after them, with the private characters of Symbol and Wingdings. */
const BULLET = "[•‣⁃∙█■-◿❖➔-➾✓✔✦-✧★☆♦⦁\\ue000-\\uf8ff\\x7f\\x95]";
const SPACED_BULLET = "[-–—−*+·・‧⋅o►»→⇒]";
/** An area code is no label. */
const LABEL = "\\(?(?:[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5})[.)]|\\(\\d{1,3}\\)(?!\\s\\d{3}[-.]\\d{4})|\\[\\d{1,3}\\]";
const MARKER = new RegExp(
  `^\\s*(?:(${BULLET}|${SPACED_BULLET}(?=\\s))|(\\d{1,3}[.)](?=\\s))|((?:${LABEL})(?=\\s)))\\s*`,
);
/** In these fonts a bullet may have the code of any letter. */
const PICTURE_FONT = /dings|dingbats|msam/i;
const LONE_CHARACTER = /^\s*(\S)\s*$/;

/** The bullet or number that a line starts with, if it looks like one. */
export function listMarker({ spans }: Line): ListMarker | undefined {
  const first = spans[0];
  const match = MARKER.exec(spans.length > 1 && first.text.length < 12 ? first.text + spans[1].text : first.text);
  if (match) {
    const [whole, bullet, number, label] = match;
    return {
      kind: bullet ? "bullet" : number ? "number" : "label",
      text: bullet ?? number ?? label,
      end: whole.length,
    };
  }
  const picture = first.text.length <= 3 && PICTURE_FONT.test(first.font.name) && LONE_CHARACTER.exec(first.text);
  return picture ? { kind: "bullet", text: picture[1], end: first.text.length } : undefined;
}
