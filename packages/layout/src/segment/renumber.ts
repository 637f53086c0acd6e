import type { Block } from "@pagewise/core";

/** Numbers a page's characters anew, after its lines have moved. */
export function renumber(blocks: readonly Block[]): void {
  let next = 0;
  for (const block of blocks) {
    for (const line of block.lines) {
      for (const span of line.spans) {
        const shift = next - span.charStartIdx;
        span.charStartIdx = next;
        span.charEndIdx += shift;
        if (span.chars !== undefined) for (const char of span.chars) char.charIdx += shift;
        next = span.charEndIdx + 1;
      }
    }
  }
}
