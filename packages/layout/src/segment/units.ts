// Tests on UTF-16 code units, cheap enough to run on every glyph.

export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HYPHEN = 0x2d;
export const SOFT_HYPHEN = 0xad;

// Looking a unit up takes no branch that, when first met halfway through a document, has the loops compiled again.
const IS_SPACE = 1;
const IS_UNSPACED = 2;
const IS_RIGHT_TO_LEFT = 4;
const KINDS = new Uint8Array(0x10000)
  .fill(IS_UNSPACED, 0x2e80, 0x3130)
  .fill(IS_UNSPACED, 0x3190, 0xa000)
  .fill(IS_UNSPACED, 0xf900, 0xfb00)
  .fill(IS_UNSPACED, 0xfe30, 0xfe50)
  .fill(IS_UNSPACED, 0xff00, 0xffa0)
  .fill(IS_RIGHT_TO_LEFT, 0x590, 0x900)
  .fill(IS_RIGHT_TO_LEFT, 0xfb1d, 0xfe00)
  .fill(IS_RIGHT_TO_LEFT, 0xfe70, 0xfefd)
  .fill(IS_SPACE, 0x09, 0x0e)
  .fill(IS_SPACE, 0x2000, 0x200b);
for (const unit of [SPACE, 0xa0, 0x202f, 0x3000]) KINDS[unit] |= IS_SPACE;

/** A space of any width, a tab or a line end. */
export function isSpace(unit: number): boolean {
  return (KINDS[unit] & IS_SPACE) !== 0;
}

/** Chinese and Japanese, which put no spaces between words. Korean does. */
export function isUnspaced(unit: number): boolean {
  return (KINDS[unit] & IS_UNSPACED) !== 0;
}

export function isRightToLeft(unit: number): boolean {
  return (KINDS[unit] & IS_RIGHT_TO_LEFT) !== 0;
}

export function isLowSurrogate(unit: number): boolean {
  return (unit & 0xfc00) === 0xdc00;
}
