import { DomUtils, parseDocument } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { readLabels, stemOf } from "../inputs.ts";
import type { Item, Scores, Settings } from "../types.ts";
import { bagF1, mean, similarity, wordsOf } from "./similarity.ts";

export type Tree = ReturnType<typeof parseDocument>;

export function renderMarkdown(markdown: unknown): Tree {
  const html = new MarkdownIt({ html: true }).render(String(markdown ?? ""));
  return parseDocument(html.replaceAll("<br", " <br"));
}

/** Word order and heading F1 against `NAME.md`, for the files that have one. */
export function markdownScores(outputs: unknown[], items: readonly Item[], settings: Settings): Scores {
  const pairs = items.flatMap(({ path }, i) => {
    const label = readLabels(settings, `${stemOf(path)}.md`);
    return label === undefined ? [] : [{ found: renderMarkdown(outputs[i]), expected: renderMarkdown(label) }];
  });
  if (pairs.length === 0) return {};
  const words = (tree: Tree): string[] => wordsOf(DomUtils.textContent(tree));
  const headings = (tree: Tree): string[] =>
    DomUtils.findAll(({ name }) => /^h[1-6]$/.test(name), tree).map((node) =>
      wordsOf(DomUtils.textContent(node)).join(""),
    );
  return {
    "word order": mean(pairs.map(({ found, expected }) => similarity(words(found), words(expected)))),
    "heading F1": mean(pairs.map(({ found, expected }) => bagF1(headings(found), headings(expected)))),
  };
}
