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
  /** Its horizontal and vertical sides. */
  sides: Box[];
  /** It has no other kind of side. */
  square: boolean;
}

/** As much of a path as clips and rules need, on the displayed page. */
export class Path {
  /** Kept only if the path is `detailed`. */
  subpaths: Subpath[] = [];
  private readonly detailed: boolean;
  private sideCount = 0;
  private left = Number.POSITIVE_INFINITY;
  private top = Number.POSITIVE_INFINITY;
  private right = Number.NEGATIVE_INFINITY;
  private bottom = Number.NEGATIVE_INFINITY;
  private x = Number.NaN;
  private y = Number.NaN;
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
    this.sideCount = 0;
    this.left = this.top = Number.POSITIVE_INFINITY;
    this.right = this.bottom = Number.NEGATIVE_INFINITY;
    if (this.subpaths.length > 0) this.subpaths = [];
    this.current = undefined;
  }

  /** Follows one path operator. */
  add(operator: number, scanner: ContentScanner, ctm: Transform): void {
    if (operator === op.CLOSE) this.close();
    else if (operator === op.RECTANGLE) this.addRectangle(scanner, ctm);
    else if (operator === op.MOVE) this.moveTo(scanner.number(1), scanner.number(0), ctm);
    else if (operator === op.LINE) this.lineTo(scanner.number(1), scanner.number(0), ctm, false);
    else {
      // A curve lies within the bounds of its control points.
      for (let back = operator === op.CURVE ? 4 : 2; back >= 0; back -= 2) {
        this.lineTo(scanner.number(back + 1), scanner.number(back), ctm, true);
      }
    }
  }

  close(): void {
    if (this.current) this.extend(this.startX, this.startY, false);
  }

  private addRectangle(scanner: ContentScanner, ctm: Transform): void {
    const left = scanner.number(3);
    const bottom = scanner.number(2);
    const right = left + scanner.number(1);
    const top = bottom + scanner.number(0);
    this.moveTo(left, bottom, ctm);
    this.lineTo(right, bottom, ctm, false);
    this.lineTo(right, top, ctm, false);
    this.lineTo(left, top, ctm, false);
    this.close();
  }

  private moveTo(x: number, y: number, ctm: Transform): void {
    this.current = undefined;
    this.x = this.startX = x * ctm.a + y * ctm.c + ctm.e;
    this.y = this.startY = x * ctm.b + y * ctm.d + ctm.f;
  }

  private lineTo(x: number, y: number, ctm: Transform, curved: boolean): void {
    this.extend(x * ctm.a + y * ctm.c + ctm.e, x * ctm.b + y * ctm.d + ctm.f, curved);
  }

  private extend(x: number, y: number, curved: boolean): void {
    this.left = Math.min(this.left, this.x, x);
    this.top = Math.min(this.top, this.y, y);
    this.right = Math.max(this.right, this.x, x);
    this.bottom = Math.max(this.bottom, this.y, y);
    if (this.detailed && this.sideCount++ < MAX_SIDES) this.addSide(x, y, curved);
    this.x = x;
    this.y = y;
  }

  private addSide(x: number, y: number, curved: boolean): void {
    if (!this.current) {
      this.current = { bounds: [this.x, this.y, this.x, this.y], sides: [], square: true };
      this.subpaths.push(this.current);
    }
    const { bounds, sides } = this.current;
    bounds[0] = Math.min(bounds[0], x);
    bounds[1] = Math.min(bounds[1], y);
    bounds[2] = Math.max(bounds[2], x);
    bounds[3] = Math.max(bounds[3], y);
    const isLevel = Math.abs(y - this.y) < LEVEL_TOLERANCE;
    const isUpright = Math.abs(x - this.x) < LEVEL_TOLERANCE;
    if (curved || !(isLevel || isUpright)) this.current.square = false;
    else if (isLevel !== isUpright) {
      sides.push([Math.min(x, this.x), Math.min(y, this.y), Math.max(x, this.x), Math.max(y, this.y)]);
    }
  }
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
