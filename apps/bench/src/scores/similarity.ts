export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Twice the longest common subsequence over both lengths, from 0 to 1: the measure in pdftext's benchmark. */
export function similarity(a: readonly string[], b: readonly string[]): number {
  if (a.length + b.length === 0) return 1;
  const places = new Map<string, bigint>();
  for (const [i, token] of a.entries()) places.set(token, (places.get(token) ?? 0n) | (1n << BigInt(i)));
  // One bit per token of `a`; each bit that is cleared is a step up in the common length.
  const all = (1n << BigInt(a.length)) - 1n;
  let row = all;
  for (const token of b) {
    const matched = row & (places.get(token) ?? 0n);
    row = ((row + matched) | (row - matched)) & all;
  }
  const common = a.length - row.toString(2).replaceAll("0", "").length;
  return (2 * common) / (a.length + b.length);
}

/** F1 of two bags, in which an item may occur more than once. */
export function bagF1(found: readonly string[], expected: readonly string[]): number {
  const left = new Map<string, number>();
  for (const item of expected) left.set(item, (left.get(item) ?? 0) + 1);
  let hits = 0;
  for (const item of found) {
    const count = left.get(item) ?? 0;
    if (count > 0) hits++;
    left.set(item, count - 1);
  }
  return found.length + expected.length === 0 ? 1 : (2 * hits) / (found.length + expected.length);
}

export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
