/** The longest run that is safe to pass as arguments. */
const CHUNK = 8192;
const SHORT = 12;

/** One character per byte. */
export function latin1(bytes: Uint8Array, start: number, end: number): string {
  let text = "";
  if (end - start <= SHORT) {
    for (let i = start; i < end; i++) text += String.fromCharCode(bytes[i]);
    return text;
  }
  for (let i = start; i < end; i += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, Math.min(end, i + CHUNK)));
  }
  return text;
}

export function hasWordAt(bytes: Uint8Array, at: number, word: string): boolean {
  if (at < 0 || at + word.length > bytes.length) return false;
  for (let i = 0; i < word.length; i++) if (bytes[at + i] !== word.charCodeAt(i)) return false;
  return true;
}

export function findWord(bytes: Uint8Array, word: string, from = 0): number {
  const first = word.charCodeAt(0);
  let at = bytes.indexOf(first, from);
  while (at >= 0 && !hasWordAt(bytes, at, word)) at = bytes.indexOf(first, at + 1);
  return at;
}

export function findLastWord(bytes: Uint8Array, word: string): number {
  let at = bytes.length - word.length;
  while (at >= 0 && !hasWordAt(bytes, at, word)) at--;
  return Math.max(at, -1);
}

/** The parts with a newline after each. */
export function joinLines(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length + 1, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
    joined[at++] = 0x0a;
  }
  return joined;
}
