import { Hint, IntList, isBlankCode, type LineIndex, type LineStyle, type SourceText } from "@pagewise/core";
import { decodeHTMLAttribute } from "entities/decode";
import { CharacterReader } from "./characters.ts";
import type { Flow } from "./flow.ts";
import { HEADING_LEVEL, sizeOf } from "./format.ts";
import { gapText, hrefOf, runText } from "./run-text.ts";

export function indexFlow(flow: Flow, source: SourceText, from: number, to: number): LineIndex {
  let targets: Map<string, number> | undefined;
  // Markers come in order, and one long line may hold thousands.
  let mapped = { line: -1, positions: new Int32Array() as Int32Array };
  return flow.lines.toIndex(source, from, to, {
    text: (line) => textOf(flow, line),
    style: (line) => styleOf(flow, line),
    pageMarks: (line) => pageMarksOf(flow, line),
    positionAt(line, column) {
      if (mapped.line !== line) mapped = { line, positions: columnPositions(flow, line) };
      return mapped.positions[column] ?? flow.lines.end.values[line];
    },
    linkTarget(line) {
      const fragment = firstFragment(flow, line);
      if (fragment === undefined) return -1;
      targets ??= runsById(flow);
      const run = targets.get(idKey(fragment)) ?? flow.runs.count;
      return run === flow.runs.count ? -1 : flow.lineOf(run);
    },
  });
}

function runsOf(flow: Flow, line: number): [first: number, end: number] {
  const { values, length } = flow.firstRuns;
  return [values[line], line + 1 < length ? values[line + 1] : flow.runs.count];
}

function textOf(flow: Flow, line: number): string {
  const [first, end] = runsOf(flow, line);
  let text = "";
  for (let run = first; run < end; run++) {
    if (run > first) text += gapText(flow, run);
    text += runText(flow, run, flow.runs.start.values[run], flow.runs.end.values[run]);
  }
  return text;
}

function pageMarksOf(flow: Flow, line: number): [from: number, to: number][] {
  const [first, end] = runsOf(flow, line);
  const marks: [number, number][] = [];
  for (let run = first, column = 0; run < end; run++) {
    const last = marks.at(-1);
    const goesOn = last?.[1] === column;
    const from = column + (run > first ? gapText(flow, run).length : 0);
    column = from + runText(flow, run, flow.runs.start.values[run], flow.runs.end.values[run]).length;
    if (!(flow.runs.format.values[run] & Hint.pageClass)) continue;
    if (last && goesOn) last[1] = column;
    else marks.push([from, column]);
  }
  return marks;
}

/** The size is that of the longest run, so that a bullet or a footnote mark does not set it. */
function styleOf(flow: Flow, line: number): LineStyle {
  const { start, end, format, spaces } = flow.runs;
  const [first, last] = runsOf(flow, line);
  let longest = first;
  for (let run = first + 1; run < last; run++) {
    if (end.values[run] - start.values[run] > end.values[longest] - start.values[longest]) longest = run;
  }
  const main = format.values[longest];
  return { size: sizeOf(main), headingLevel: main & HEADING_LEVEL, indent: spaces.get(first) ?? 0 };
}

/** The source position of each column of a line's text; a blank has that of the character after it. */
function columnPositions(flow: Flow, line: number): Int32Array {
  const [first, end] = runsOf(flow, line);
  const reader = new CharacterReader(flow.text);
  const visible = new IntList();
  for (let run = first; run < end; run++) {
    reader.collectVisible(flow.runs.start.values[run], flow.runs.end.values[run], visible);
  }
  const text = textOf(flow, line);
  const positions = new Int32Array(text.length);
  for (let column = 0, seen = 0; column < text.length; column++) {
    positions[column] = visible.values[Math.min(seen, visible.length - 1)];
    if (!isBlankCode(text.charCodeAt(column))) seen++;
  }
  return positions;
}

function firstFragment(flow: Flow, line: number): string | undefined {
  const [first, end] = runsOf(flow, line);
  for (let run = first; run < end; run++) {
    if (!(flow.runs.format.values[run] & Hint.link)) continue;
    const href = hrefOf(flow, run);
    return href.slice(href.indexOf("#") + 1);
  }
  return undefined;
}

/** Of two elements with one name, the first counts. */
function runsById({ ids }: Flow): Map<string, number> {
  return new Map(ids.toReversed().map(({ value, run }) => [idKey(decodeHTMLAttribute(value)), run]));
}

/** Older filings rely on browsers that ignored the case of anchors. */
function idKey(name: string): string {
  return name.replaceAll("%20", " ").trim().toLowerCase();
}
