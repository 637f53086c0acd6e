import type { Label } from "@pagewise/core";

/** Western, full-width, Arabic and Persian digits. Each one's value is the last four bits of its code. */
export const DIGITS = "0-9０-９٠-٩۰-۹";

const ARABIC = new RegExp(`^(.*?)([${DIGITS}]{1,12})$`);
const ROMAN = /^(|.*[-.])([ivxlc]+|[IVXLC]+)$/;
const ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const ROMAN_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
const WELL_FORMED_ROMAN = /^(c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})$/;
const MAX_LABEL_LENGTH = 64;

/** Reads `12`, `iv`, `F- 3` or `ACME-000123`: any prefix, then digits or a roman numeral below 400. */
export function parseLabel(printed: string): Label | undefined {
  if (printed.length > MAX_LABEL_LENGTH) return undefined;
  const text = bareLabel(printed);
  const arabic = ARABIC.exec(text);
  if (arabic) {
    let value = 0;
    for (const digit of arabic[2]) value = value * 10 + (digit.charCodeAt(0) & 15);
    return { text, prefix: arabic[1], numerals: "arabic", value };
  }
  const roman = ROMAN.exec(text);
  const parts = roman && WELL_FORMED_ROMAN.exec(roman[2].toLowerCase());
  if (!roman || !parts) return undefined;
  const value = parts[1].length * 100 + ROMAN_TENS.indexOf(parts[2]) * 10 + ROMAN_UNITS.indexOf(parts[3]);
  return { text, prefix: roman[1], numerals: "roman", value };
}

/** A label without spaces, and with any kind of dash as a hyphen. */
export function bareLabel(printed: string): string {
  return printed.replace(/\s/g, "").replace(/[‐-―−]/g, "-");
}

/** The label of page `value` in the same numbering as `model`, with its letter case and leading zeros. */
export function labelLike(model: Label, value: number): Label {
  const printed = model.text.slice(model.prefix.length);
  let number = String(value).padStart(printed.startsWith("0") ? printed.length : 0, "0");
  if (model.numerals === "roman") {
    number = "c".repeat(value / 100) + ROMAN_TENS[Math.floor(value / 10) % 10] + ROMAN_UNITS[value % 10];
    if (printed === printed.toUpperCase()) number = number.toUpperCase();
  }
  return { ...model, text: model.prefix + number, value };
}

/** Equal for labels that count in the same numbering. */
export function seriesOf(label: Label): string {
  return label.numerals === "roman" ? `${label.prefix} roman` : label.prefix;
}

export function isPlainNumber(label: Label): boolean {
  return label.prefix === "" && label.numerals === "arabic";
}
