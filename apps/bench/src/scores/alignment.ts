import type { Item, Scores, Settings } from "../types.ts";
import { mean, similarity } from "./similarity.ts";

/** Similarity to PyMuPDF's text out of 100: per page, then averaged per document and over documents. */
export function alignment(
  outputs: unknown[],
  _items: readonly Item[],
  _settings: Settings,
  reference?: unknown[],
): Scores {
  if (!reference) return {};
  const perDocument = (reference as (string[] | null)[]).flatMap((expected, i) => {
    const found = (outputs[i] ?? []) as string[];
    if (!expected?.length || isRightToLeft(expected.join(""))) return [];
    return mean(expected.map((text, page) => similarity([...text.trim()], [...(found[page] ?? "").trim()])));
  });
  return { alignment: 100 * mean(perDocument) };
}

/** PyMuPDF does not give such text in logical order, so it is no reference there. */
function isRightToLeft(text: string): boolean {
  return text.replace(/[^\p{sc=Hebrew}\p{sc=Arabic}]/gu, "").length > text.length / 10;
}
