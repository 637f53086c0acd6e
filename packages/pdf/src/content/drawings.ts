import { type Box, boxHeight, boxWidth, type Drawings, growBox } from "@pagewise/core";
import { asList, asName } from "../file/objects.ts";
import type { ContentScanner } from "./content-scanner.ts";
import { type GraphicsState, intersection } from "./graphics-state.ts";
import * as op from "./operators.ts";
import type { Path } from "./path.ts";
import type { Resources } from "./resources.ts";

/** In points: a filled shape or picture that is no thicker than this is a rule. */
const RULE_THICKNESS = 3;
/** Of each kind on a page. More than this make a map or a plot, not a table. */
const MAX_BOXES = 50_000;
const NEAR_WHITE = 0.99;
const INKS = 4;
const TINT_SPACES: readonly unknown[] = ["Separation", "DeviceN", "Indexed"];

/** Follows an operator that paints the path or sets the fill colour, and passes over any other. */
export function draw(
  operator: number,
  scanner: ContentScanner,
  state: GraphicsState,
  resources: Resources,
  path: Path,
  drawings: Drawings,
): void {
  switch (operator) {
    case op.CLOSE_AND_STROKE:
    case op.STROKE:
      if (operator === op.CLOSE_AND_STROKE) path.close();
      stroke(path, state, drawings);
      break;
    case op.FILL:
    case op.OLD_FILL:
    case op.FILL_EVEN_ODD:
      fill(path, state, drawings);
      break;
    case op.CLOSE_AND_PAINT:
    case op.CLOSE_AND_PAINT_EVEN_ODD:
    case op.PAINT:
    case op.PAINT_EVEN_ODD:
      if (operator === op.CLOSE_AND_PAINT || operator === op.CLOSE_AND_PAINT_EVEN_ODD) path.close();
      fill(path, state, drawings);
      stroke(path, state, drawings);
      break;
    case op.FILL_SPACE:
      state.fillsTint = TINT_SPACES.includes(asName(asList(resources.find("ColorSpace", scanner.name(0)))[0]));
      state.fillsWhite = false;
      break;
    case op.FILL_GRAY:
    case op.FILL_RGB:
    case op.FILL_CMYK:
      state.fillsTint = false;
      state.fillsWhite = isWhite(scanner);
      break;
    case op.FILL_COLOR:
    case op.FILL_COLOR_OR_PATTERN:
      state.fillsWhite = !state.fillsTint && isWhite(scanner);
      break;
  }
}

/** Some printer drivers draw rules as stretched pictures. */
export function addPicture(box: Box, state: GraphicsState, drawings: Drawings): void {
  keep(isThin(box) ? drawings.rules : drawings.figures, box, state);
}

function isWhite(scanner: ContentScanner): boolean {
  const { operandCount, values } = scanner;
  if (operandCount > INKS) return false;
  scanner.readNumbers(operandCount);
  for (let i = 0; i < operandCount; i++)
    if ((operandCount === INKS ? 1 - values[i] : values[i]) < NEAR_WHITE) return false;
  return true;
}

function stroke({ subpaths, subpathCount, sides, sideLength }: Path, state: GraphicsState, drawings: Drawings): void {
  const { a, b, c, d } = state.ctm;
  const half = Math.min(state.lineWidth * Math.sqrt(Math.abs(a * d - b * c)), RULE_THICKNESS) / 2;
  for (let at = 0; at < sideLength; at += 4) {
    const isLevel = sides[at + 2] - sides[at] > sides[at + 3] - sides[at + 1];
    const wider = isLevel ? 0 : half;
    const taller = isLevel ? half : 0;
    keep(
      drawings.rules,
      [sides[at] - wider, sides[at + 1] - taller, sides[at + 2] + wider, sides[at + 3] + taller],
      state,
    );
  }
  let figure: Box | undefined;
  for (let i = 0; i < subpathCount; i++) if (!subpaths[i].square) figure = including(figure, subpaths[i].bounds);
  if (figure) keep(drawings.figures, figure, state);
}

function fill({ subpaths, subpathCount }: Path, state: GraphicsState, drawings: Drawings): void {
  let figure: Box | undefined;
  for (let i = 0; i < subpathCount; i++) {
    const { bounds, hasSides, square } = subpaths[i];
    // Browsers draw each border of a cell as a thin shape with mitred ends.
    if (isThin(bounds) && hasSides && (square || isLong(bounds))) keep(drawings.rules, bounds, state);
    else if (state.fillsWhite) continue;
    else if (square) keep(drawings.fills, bounds, state);
    else figure = including(figure, bounds);
  }
  if (figure) keep(drawings.figures, figure, state);
}

function isThin(box: Box): boolean {
  return Math.min(boxWidth(box), boxHeight(box)) <= RULE_THICKNESS;
}

/** Longer than the stem of a letter that is drawn as an outline. */
function isLong(box: Box): boolean {
  return Math.max(boxWidth(box), boxHeight(box)) > 4 * RULE_THICKNESS;
}

function including(box: Box | undefined, other: Box): Box {
  if (!box) return [other[0], other[1], other[2], other[3]];
  growBox(box, other);
  return box;
}

function keep(boxes: Box[], box: Box, { clip }: GraphicsState): void {
  const visible = intersection(box, clip);
  if (boxWidth(visible) >= 0 && boxHeight(visible) >= 0 && boxes.length < MAX_BOXES) boxes.push(visible);
}
