import { Hint, type LineIndex } from "@pagewise/core";
import { isUpperCase } from "./titles.ts";

/** Bits beside those of `Hint`. */
const CAPITALS = 1 << 16;
const UPRIGHT = 1 << 17;
const STRESSES = Hint.bold | Hint.underlined | Hint.centred | Hint.heading | CAPITALS;
/** Type sizes count as different from this ratio on. */
export const SIZE_STEP = 1.06;

/** How a line is set. Headings of one rank share a look. */
export interface Look {
  size: number;
  /** 1 to 6 inside `<h1>` to `<h6>`, else 0. */
  level: number;
  /** Bits, each of which makes a heading stand out more. */
  traits: number;
}

/** How an earlier heading stands to a later one; undefined when there is no telling. */
export type Standing = "above" | "level" | "below" | undefined;

/** `name` is the heading's text without its numbering, which is often in another case. */
export function lookOf(index: LineIndex, line: number, name: string): Look {
  const { size, headingLevel } = index.style(line);
  const hints = index.hints[line];
  const traits = (hints & STRESSES) | (isUpperCase(name) ? CAPITALS : 0) | (hints & Hint.italic ? 0 : UPRIGHT);
  return { size, level: headingLevel, traits };
}

export function isStressed({ traits }: Look): boolean {
  return (traits & STRESSES) !== 0;
}

export function lookKey({ size, level, traits }: Look): string {
  return `${Math.round(size)} ${level} ${traits}`;
}

/** The standing of two things by a number that is smaller for the higher one. */
export function byDepth(a: number, b: number): Standing {
  return a === b ? "level" : a < b ? "above" : "below";
}

export function bySize(a: Look, b: Look): Standing {
  if (a.level > 0 && b.level > 0) return byDepth(a.level, b.level);
  if (a.size === 0 || b.size === 0 || Math.max(a.size / b.size, b.size / a.size) < SIZE_STEP) return undefined;
  return byDepth(b.size, a.size);
}

/** Larger type stands higher; at one size, so does the look that has all the other's traits and more. */
export function byLook(a: Look, b: Look): Standing {
  const sized = bySize(a, b);
  if (sized) return sized;
  if (a.traits === b.traits) return "level";
  const shared = a.traits & b.traits;
  if (shared === b.traits) return "above";
  return shared === a.traits ? "below" : undefined;
}
