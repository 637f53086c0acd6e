import type { ListItem } from "./flow.ts";

const TYPE_ATTRIBUTE = new Map(
  Object.entries({ 1: "decimal", a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }),
);
const ROMAN_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const ROMAN_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function listStyleOfType(type: string): string {
  return TYPE_ATTRIBUTE.get(type) ?? "";
}

/** Counts the items of the open lists, as a browser does to draw their markers. */
export class Lists {
  private readonly open: { style: string; next: number }[] = [];

  /** `start` is NaN where the list does not say. */
  openList(style: string, start: number): void {
    this.open.push({ style, next: Number.isNaN(start) ? 1 : start });
  }

  closeList(): void {
    this.open.pop();
  }

  nextItem(style: string, value: number): ListItem {
    const list = this.open.at(-1) ?? { style: "disc", next: 1 };
    const number = Number.isNaN(value) ? list.next : value;
    list.next = number + 1;
    return { marker: markerOf(style || list.style, number), level: Math.max(1, this.open.length) };
  }
}

function markerOf(style: string, number: number): string {
  if (style === "none") return "";
  if (!/decimal|lower|upper/.test(style)) return "•";
  let numeral = String(number);
  if (/alpha|latin/.test(style)) numeral = LETTERS[number - 1] ?? numeral;
  if (/roman/.test(style) && number > 0 && number < 100) {
    numeral = ROMAN_TENS[Math.floor(number / 10)] + ROMAN_ONES[number % 10];
  }
  return `${style.startsWith("upper") ? numeral.toUpperCase() : numeral}.`;
}
