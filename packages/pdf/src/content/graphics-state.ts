import type { Box, Matrix } from "@pagewise/core";
import type { PdfFont } from "../fonts/pdf-font.ts";

// Fields start as NaN so that V8 stores them as doubles from the first, and compiles their users once.

/** A matrix that changes in place. */
export class Transform {
  a: number = Number.NaN;
  b: number = Number.NaN;
  c: number = Number.NaN;
  d: number = Number.NaN;
  e: number = Number.NaN;
  f: number = Number.NaN;

  set(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
  }

  copy(other: Transform): void {
    this.set(other.a, other.b, other.c, other.d, other.e, other.f);
  }

  /** Makes the given matrix apply ahead of this one. */
  prepend({ a, b, c, d, e, f }: Transform): void {
    this.set(
      a * this.a + b * this.c,
      a * this.b + b * this.d,
      c * this.a + d * this.c,
      c * this.b + d * this.d,
      e * this.a + f * this.c + this.e,
      e * this.b + f * this.d + this.f,
    );
  }

  toMatrix(): Matrix {
    return [this.a, this.b, this.c, this.d, this.e, this.f];
  }
}

export class GraphicsState {
  /** From user space to the displayed page. */
  readonly ctm: Transform = new Transform();
  /** The bounds of the clip on the displayed page. Shared between states, so replaced and never changed. */
  clip: Box = [Number.NaN, Number.NaN, Number.NaN, Number.NaN];
  font: PdfFont | undefined = undefined;
  fontSize: number = Number.NaN;
  charSpacing: number = Number.NaN;
  wordSpacing: number = Number.NaN;
  horizontalScale: number = Number.NaN;
  leading: number = Number.NaN;
  rise: number = Number.NaN;
  lineWidth: number = Number.NaN;
  invisible = false;
  fillsWhite = false;
  /** The fill colour is an amount of ink, or an index, rather than of light. */
  fillsTint = false;

  reset(matrix: Readonly<Matrix>, clip: Box): void {
    this.ctm.set(...matrix);
    this.clip = clip;
    this.font = undefined;
    this.fontSize = this.charSpacing = this.wordSpacing = this.leading = this.rise = 0;
    this.horizontalScale = this.lineWidth = 1;
    this.invisible = this.fillsWhite = this.fillsTint = false;
  }

  copy(other: GraphicsState): void {
    this.ctm.copy(other.ctm);
    this.clip = other.clip;
    this.font = other.font;
    this.fontSize = other.fontSize;
    this.charSpacing = other.charSpacing;
    this.wordSpacing = other.wordSpacing;
    this.horizontalScale = other.horizontalScale;
    this.leading = other.leading;
    this.rise = other.rise;
    this.lineWidth = other.lineWidth;
    this.invisible = other.invisible;
    this.fillsWhite = other.fillsWhite;
    this.fillsTint = other.fillsTint;
  }
}

/** Saves past this depth are only counted. Files that get there never restore. */
const MAX_SAVED = 4096;

/** The states that `q` has saved, in objects that are used again. */
export class StateStack {
  current: GraphicsState = new GraphicsState();
  depth = 0;
  private readonly states = [this.current];

  save(): void {
    if (++this.depth >= MAX_SAVED) return;
    if (this.depth === this.states.length) this.states.push(new GraphicsState());
    this.states[this.depth].copy(this.current);
    this.current = this.states[this.depth];
  }

  restoreTo(depth: number): void {
    this.depth = depth;
    this.current = this.states[Math.min(depth, MAX_SAVED - 1)];
  }
}

/** It is empty, with its corners out of order, if they share nothing. */
export function intersection(a: Readonly<Box>, b: Readonly<Box>): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}
