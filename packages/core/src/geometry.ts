/** `[x1, y1, x2, y2]` in points from the top left of the visible, rotated page. */
export type Box = [x1: number, y1: number, x2: number, y2: number];

/** An affine transform in PDF order: `x' = a x + c y + e`, `y' = b x + d y + f`. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** The box of nodes that have no place on paper, such as those read from HTML. */
export const NO_BOX: Box = Object.freeze([0, 0, 0, 0]) as Box;

export const IDENTITY: Readonly<Matrix> = [1, 0, 0, 1, 0, 0];

export function boxWidth(box: Box): number {
  return box[2] - box[0];
}

export function boxHeight(box: Box): number {
  return box[3] - box[1];
}

export function centreX(box: Box): number {
  return (box[0] + box[2]) / 2;
}

export function centreY(box: Box): number {
  return (box[1] + box[3]) / 2;
}

/** The shared width of two boxes; negative by the size of the gap when they share none. */
export function overlapX(a: Box, b: Box): number {
  return Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
}

/** The shared height of two boxes; negative by the size of the gap when they share none. */
export function overlapY(a: Box, b: Box): number {
  return Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
}

export function containsPoint(box: Box, x: number, y: number): boolean {
  return x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3];
}

/** Widens `box`, in place, until it holds `other`. */
export function growBox(box: Box, other: Box): void {
  if (other[0] < box[0]) box[0] = other[0];
  if (other[1] < box[1]) box[1] = other[1];
  if (other[2] > box[2]) box[2] = other[2];
  if (other[3] > box[3]) box[3] = other[3];
}

/** The smallest box around all the nodes. */
export function boxAround(nodes: readonly { bbox: Box }[]): Box {
  const first = nodes.length > 0 ? nodes[0].bbox : NO_BOX;
  const box: Box = [first[0], first[1], first[2], first[3]];
  for (let i = 1; i < nodes.length; i++) growBox(box, nodes[i].bbox);
  return box;
}

/** The transform that applies `first`, then `second`. */
export function multiply(first: Readonly<Matrix>, second: Readonly<Matrix>): Matrix {
  return [
    first[0] * second[0] + first[1] * second[2],
    first[0] * second[1] + first[1] * second[3],
    first[2] * second[0] + first[3] * second[2],
    first[2] * second[1] + first[3] * second[3],
    first[4] * second[0] + first[5] * second[2] + second[4],
    first[4] * second[1] + first[5] * second[3] + second[5],
  ];
}

/** The upright box around the transformed corners of `box`. */
export function transformBox(box: Readonly<Box>, matrix: Readonly<Matrix>): Box {
  const ax1 = matrix[0] * box[0];
  const ax2 = matrix[0] * box[2];
  const bx1 = matrix[1] * box[0];
  const bx2 = matrix[1] * box[2];
  const cy1 = matrix[2] * box[1];
  const cy2 = matrix[2] * box[3];
  const dy1 = matrix[3] * box[1];
  const dy2 = matrix[3] * box[3];
  return [
    matrix[4] + Math.min(ax1, ax2) + Math.min(cy1, cy2),
    matrix[5] + Math.min(bx1, bx2) + Math.min(dy1, dy2),
    matrix[4] + Math.max(ax1, ax2) + Math.max(cy1, cy2),
    matrix[5] + Math.max(bx1, bx2) + Math.max(dy1, dy2),
  ];
}

/** The angle of a direction on the page, in degrees clockwise from 0 up to 360, to a tenth. */
export function angleOf(directionX: number, directionY: number): number {
  const tenths = Math.round((Math.atan2(directionY, directionX) * 1800) / Math.PI);
  return (tenths < 0 ? tenths + 3600 : tenths + 0) / 10;
}

/** The transform that turns text written at `degrees` clockwise upright, about the origin. */
export function uprightMatrix(degrees: number): Matrix {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [cos, -sin, sin, cos, 0, 0];
}
