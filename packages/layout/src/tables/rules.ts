import { type Box, boxHeight, boxWidth, firstWhere, settleShape } from "@pagewise/core";
import { last, runsOf, sortBy } from "../arrays.ts";

/** A horizontal or vertical line: at `at` on one axis, it runs from `from` to `to` on the other. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

settleShape<Rule>({ at: 0.5, from: 0.5, to: 0.5 });

/** The rules on one line, in order and apart from each other. */
export interface Level {
  at: number;
  rules: Rule[];
}

export interface Ruling {
  horizontal: Level[];
  vertical: Level[];
}

/** More lines than this across one axis make a drawing, and crossing them all would be slow. */
const MAX_LEVELS = 2000;

/** Joins the pieces that producers draw cell by cell, or dash by dash, and drops the specks that remain. */
export function levelsOf(pieces: Rule[], gap: number): Level[] {
  sortBy(pieces, placeOf);
  const levels: Level[] = [];
  for (const run of runsOf(pieces, (piece, _, first) => piece.at - first.at <= gap / 2)) {
    const at = (run[0].at + last(run).at) / 2;
    const rules = joined(sortBy(run, startOf), at, gap);
    if (rules.length > 0) levels.push({ at, rules });
  }
  return levels.length > MAX_LEVELS ? [] : levels;
}

function placeOf(rule: Rule): number {
  return rule.at;
}

function startOf(rule: Rule): number {
  return rule.from;
}

function joined(pieces: readonly Rule[], at: number, gap: number): Rule[] {
  const rules: Rule[] = [];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    const { from } = pieces[start];
    let { to } = pieces[start];
    for (; end < pieces.length && pieces[end].from - to <= gap; end++) to = Math.max(to, pieces[end].to);
    if (to - from > 2 * gap) rules.push({ at, from, to });
  }
  return rules;
}

export function rulingOf(strokes: readonly Box[], gap: number): Ruling {
  const horizontal: Rule[] = [];
  const vertical: Rule[] = [];
  for (const box of strokes) {
    const width = boxWidth(box);
    const height = boxHeight(box);
    // A dot, as in a dotted rule or where two rules cross, serves both directions.
    if (2 * width >= height) horizontal.push({ at: box[1] + height / 2, from: box[0], to: box[2] });
    if (2 * height >= width) vertical.push({ at: box[0] + width / 2, from: box[1], to: box[3] });
  }
  return { horizontal: levelsOf(horizontal, gap), vertical: levelsOf(vertical, gap) };
}

/** The levels strictly between two positions. */
export function levelsBetween(levels: readonly Level[], low: number, high: number): Level[] {
  return levels.slice(
    firstWhere(levels.length, (at) => levels[at].at > low),
    firstWhere(levels.length, (at) => levels[at].at >= high),
  );
}

/** The level's first rule that reaches into the stretch. */
export function ruleWithin(level: Level, from: number, to: number): Rule | undefined {
  const rule = level.rules[firstWhere(level.rules.length, (at) => level.rules[at].to >= from)];
  return rule !== undefined && rule.from <= to ? rule : undefined;
}

/** The first rule that lies between `low` and `high` and passes the point `along`. */
export function ruleBetween(levels: readonly Level[], low: number, high: number, along: number): Rule | undefined {
  if (levels.length === 0) return undefined;
  for (let i = firstWhere(levels.length, (at) => levels[at].at > low); i < levels.length && levels[i].at < high; i++) {
    const rule = ruleWithin(levels[i], along, along);
    if (rule) return rule;
  }
  return undefined;
}

/** How much of the stretch the level's rules cover, from 0 to 1. */
export function coverage({ rules }: Level, from: number, to: number): number {
  let covered = 0;
  for (let i = firstWhere(rules.length, (at) => rules[at].to > from); i < rules.length && rules[i].from < to; i++) {
    covered += Math.min(rules[i].to, to) - Math.max(rules[i].from, from);
  }
  return covered / (to - from);
}
