// Tests on UTF-16 code units, cheap enough to run on every glyph.

export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HYPHEN = 0x2d;
export const SOFT_HYPHEN = 0xad;

/** A space of any width, a tab or a line end. */
export function isSpace(unit: number): boolean {
  if (unit <= SPACE) return unit === SPACE || (unit >= 0x09 && unit <= 0x0d);
  return unit >= 0xa0 && (unit === 0xa0 || (unit >= 0x2000 && unit <= 0x200a) || unit === 0x202f || unit === 0x3000);
}

/** Chinese and Japanese, which put no spaces between words. Korean does. */
export function isUnspaced(unit: number): boolean {
  if (unit < 0x2e80) return false;
  if (unit < 0xa000) return unit < 0x3130 || unit > 0x318f;
  return (unit >= 0xf900 && unit < 0xfb00) || (unit >= 0xfe30 && unit < 0xfe50) || (unit >= 0xff00 && unit < 0xffa0);
}

export function isRightToLeft(unit: number): boolean {
  return unit >= 0x590 && (unit < 0x900 || (unit >= 0xfb1d && unit < 0xfe00) || (unit >= 0xfe70 && unit < 0xfefd));
}

export function isLowSurrogate(unit: number): boolean {
  return (unit & 0xfc00) === 0xdc00;
}
