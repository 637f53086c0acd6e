import { expect, test } from "vitest";
import { bagF1, similarity } from "../src/scores/similarity.ts";
import { relationsInLabels, relationsInMarkdown } from "../src/scores/tables.ts";

test("similarity is twice the longest common subsequence over both lengths", () => {
  expect(similarity([..."kitten"], [..."sitting"])).toBeCloseTo(8 / 13);
  expect(similarity([..."abc"], [..."xyz"])).toBe(0);
  expect(similarity([], [..."a"])).toBe(0);
  expect(similarity([], [])).toBe(1);
});

test("a repeated item scores only as often as it is expected", () => {
  expect(bagF1(["a", "a", "b"], ["a"])).toBe(0.5);
});

test("a spanning cell has the same neighbours in Markdown and in labels", () => {
  const html = '<table><tr><td colspan="2">Top</td></tr><tr><td>A</td><td>B</td></tr></table>';
  const xml = `<region>
    <cell start-row="0" start-col="0" end-col="1"><content>Top</content></cell>
    <cell start-row="1" start-col="0"><content>A</content></cell>
    <cell start-row="1" start-col="1"><content>B</content></cell></region>`;
  expect(relationsInMarkdown(html)).toEqual(["a right b", "top below a", "top below b"]);
  expect(relationsInLabels(xml)).toEqual(relationsInMarkdown(html));
});
