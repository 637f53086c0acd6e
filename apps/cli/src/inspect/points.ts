import type { Candidate, PageMapTrace } from "pagewise";
import type { Point, Summary } from "./data.ts";

/** More than this makes the plot slow and shows nothing new. */
const MOST_REJECTED = 4000;
const CONTEXT_CHARACTERS = 40;

/** All chosen markers, and the strongest of the other candidates. */
export function pointsOf({ index, candidates, chains }: PageMapTrace): Pick<Summary, "points" | "leftOut"> {
  const pointOf = ({ label, line, column, template, weight, foundBy }: Candidate, run?: number): Point => ({
    label: label.text,
    value: label.value,
    position: index.sheets
      ? (index.sheets.place(line).page + 0.5) / index.sheets.sizes.length
      : (line + 0.5) / index.count,
    text: index.text(line).slice(Math.max(0, column - CONTEXT_CHARACTERS), column + CONTEXT_CHARACTERS),
    template,
    weight,
    foundBy,
    run,
  });
  const keyOf = ({ line, column }: Candidate): string => `${line} ${column}`;
  const chosen = new Set(chains.flat().map(keyOf));
  const rejected = candidates.filter((each) => !chosen.has(keyOf(each))).sort((a, b) => b.weight - a.weight);
  return {
    points: [
      ...rejected.slice(0, MOST_REJECTED).map((candidate) => pointOf(candidate)),
      ...chains.flatMap((chain, i) => chain.map((candidate) => pointOf(candidate, i + 1))),
    ],
    leftOut: Math.max(0, rejected.length - MOST_REJECTED),
  };
}
