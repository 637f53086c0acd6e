import type { Box } from "@pagewise/core";
import type { ContentScanner } from "./content-scanner.ts";
import { intersection, type Transform } from "./graphics-state.ts";
import * as op from "./operators.ts";

/** A side whose ends differ by less than this across it, in points, is horizontal or vertical. */
const LEVEL_TOLERANCE = 0.5;
/** A longer path is a map or a plot, and only its start is kept. */
const MAX_SIDES = 200_000;

export interface Subpath {
  bounds: Box;
  /** It has a horizontal or vertical side. */
  hasSides: boolean;
  /** It has no other kind of side. */
  square: boolean;
}

/** As much of a path as clips and rules need, on the displayed page. */
export class Path {
  /** Kept only if the path is `detailed`. Those past `subpathCount` wait to be used again. */
  readonly subpaths: Subpath[] = [];
  subpathCount = 0;
  /** The boxes of the horizontal and vertical sides, four numbers each, up to `sideLength`. */
  readonly sides: number[] = [Number.NaN];
  sideLength = 0;
  private readonly detailed: boolean;
  private sideCount = 0;
  private left = Number.POSITIVE_INFINITY;
  private top = Number.POSITIVE_INFINITY;
  private right = Number.NEGATIVE_INFINITY;
  private bottom = Number.NEGATIVE_INFINITY;
  private x = Number.NaN;
  private y = Number.NaN;
  /** Where the pen goes next. As arguments, V8 would make an object of each. */
  private nextX = Number.NaN;
  private nextY = Number.NaN;
  private startX = Number.NaN;
  private startY = Number.NaN;
  /** Undefined until something is drawn from the last move. */
  private current: Subpath | undefined = undefined;

  constructor(detailed: boolean) {
    this.detailed = detailed;
  }

  /** What is left of `clip` within the path's bounds. */
  narrow(clip: Box): Box {
    return this.left > this.right ? clip : intersection(clip, [this.left, this.top, this.right, this.bottom]);
  }

  clear(): void {
    this.sideCount = this.sideLength = this.subpathCount = 0;
    this.left = this.top = Number.POSITIVE_INFINITY;
    this.right = this.bottom = Number.NEGATIVE_INFINITY;
    this.current = undefined;
  }

  /** Follows one path operator. */
  add(operator: number, scanner: ContentScanner, ctm: Transform): void {
    if (operator === op.CLOSE) {
      this.close();
      return;
    }
    const { values } = scanner;
    const opens = operator === op.MOVE || operator === op.RECTANGLE;
    let length = operator === op.MOVE || operator === op.LINE ? 2 : operator === op.CURVE ? 6 : 4;
    scanner.readNumbers(length);
    if (operator === op.RECTANGLE) length = toCorners(values);
    // A curve lies within the bounds of its control points.
    for (let at = 0; at < length; at += 2) {
      this.nextX = values[at] * ctm.a + values[at + 1] * ctm.c + ctm.e;
      this.nextY = values[at] * ctm.b + values[at + 1] * ctm.d + ctm.f;
      if (opens && at === 0) this.move();
      else this.extend(!opens && operator !== op.LINE);
    }
  }

  close(): void {
    this.nextX = this.startX;
    this.nextY = this.startY;
    if (this.current) this.extend(false);
  }

  private move(): void {
    this.current = undefined;
    this.x = this.startX = this.nextX;
    this.y = this.startY = this.nextY;
  }

  private extend(curved: boolean): void {
    const { x, y, nextX, nextY } = this;
    this.left = Math.min(this.left, x, nextX);
    this.top = Math.min(this.top, y, nextY);
    this.right = Math.max(this.right, x, nextX);
    this.bottom = Math.max(this.bottom, y, nextY);
    if (this.detailed && this.sideCount++ < MAX_SIDES) this.addSide(this.current ?? this.open(), curved);
    this.x = nextX;
    this.y = nextY;
  }

  private open(): Subpath {
    const { subpaths, x, y } = this;
    if (this.subpathCount === subpaths.length) subpaths.push({ bounds: [x, y, x, y], hasSides: false, square: true });
    const subpath = subpaths[this.subpathCount++];
    subpath.bounds[0] = subpath.bounds[2] = x;
    subpath.bounds[1] = subpath.bounds[3] = y;
    subpath.hasSides = false;
    subpath.square = true;
    this.current = subpath;
    return subpath;
  }

  private addSide(subpath: Subpath, curved: boolean): void {
    const { x, y, nextX, nextY, sides } = this;
    const { bounds } = subpath;
    bounds[0] = Math.min(bounds[0], nextX);
    bounds[1] = Math.min(bounds[1], nextY);
    bounds[2] = Math.max(bounds[2], nextX);
    bounds[3] = Math.max(bounds[3], nextY);
    const isLevel = Math.abs(nextY - y) < LEVEL_TOLERANCE;
    const isUpright = Math.abs(nextX - x) < LEVEL_TOLERANCE;
    if (curved || !(isLevel || isUpright)) subpath.square = false;
    else if (isLevel !== isUpright) {
      subpath.hasSides = true;
      sides[this.sideLength++] = Math.min(x, nextX);
      sides[this.sideLength++] = Math.min(y, nextY);
      sides[this.sideLength++] = Math.max(x, nextX);
      sides[this.sideLength++] = Math.max(y, nextY);
    }
  }
}

/** Turns a corner, a width and a height into the points of a walk round the rectangle, and gives their length. */
function toCorners(values: Float64Array): number {
  values[4] = values[2] += values[0];
  values[5] = values[7] = values[3] + values[1];
  values[3] = values[9] = values[1];
  values[6] = values[8] = values[0];
  return 10;
}

export function isPathOperator(operator: number): boolean {
  return (
    operator === op.LINE ||
    operator === op.CURVE ||
    operator === op.MOVE ||
    operator === op.RECTANGLE ||
    operator === op.CLOSE ||
    operator === op.CURVE_FROM ||
    operator === op.CURVE_TO
  );
}
