import type { PageMap } from "@pagewise/core";

const SENTENCE = "The harbour board met again and agreed to dredge the eastern channel.";

/** A page's worth of text without a number in it. */
export function prose(lines = 30) {
  return Array.from({ length: lines }, () => SENTENCE).join("\n");
}

/** One page for each footer; null leaves the footer out. */
export function withFooters(footers: readonly (string | null)[], separator = "\f") {
  return footers.map((footer) => `${prose()}\n\n${footer ?? ""}\n\n`).join(separator);
}

export function count(from: number, to: number, shape = "#") {
  return Array.from({ length: to - from + 1 }, (_, i) => shape.replace("#", String(from + i)));
}

export function labels(map: PageMap) {
  return map.pages.map((page) => page.label);
}

/** The labels that are printed, with null for the other pages. */
export function printed(map: PageMap) {
  return map.pages.map((page) => page.marker && page.label);
}
