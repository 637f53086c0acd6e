// A Unicode pattern takes milliseconds to compile, so these tests are shared, and most text never reaches one.

const LETTER = /\p{L}/u;
const MARK_OR_NUMBER = /[\p{M}\p{N}]/u;

/** Whether the UTF-16 unit is a letter of any script. */
export function isLetter(unit: number): boolean {
  return isLowerCase(unit) || isUpperCase(unit) || (isUncommon(unit) && LETTER.test(String.fromCharCode(unit)));
}

/** A letter, a mark or a digit. */
export function isWordUnit(unit: number): boolean {
  return isLetter(unit) || isDigit(unit) || (isUncommon(unit) && MARK_OR_NUMBER.test(String.fromCharCode(unit)));
}

function isDigit(unit: number): boolean {
  return unit >= 0x30 && unit <= 0x39;
}

export function isLowerCase(unit: number): boolean {
  if (unit < 0x80) return unit >= 0x61 && unit <= 0x7a;
  const letter = String.fromCharCode(unit);
  return letter.toUpperCase() !== letter;
}

export function isUpperCase(unit: number): boolean {
  if (unit < 0x80) return unit >= 0x41 && unit <= 0x5a;
  const letter = String.fromCharCode(unit);
  return letter.toLowerCase() !== letter;
}

/** Beyond ASCII and the block of dashes, quotation marks and bullets. */
function isUncommon(unit: number): boolean {
  return unit >= 0x80 && (unit < 0x2000 || unit >= 0x2070);
}
