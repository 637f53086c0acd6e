import { type Box, boxHeight, boxWidth, type Matrix, multiply, transformBox } from "@pagewise/core";
import { intersection } from "../content/graphics-state.ts";
import { asNumber, boxAt, holderOf } from "../file/objects.ts";
import type { Dict } from "../pdfjs/index.ts";

/** How a page is displayed. */
export interface PageView {
  width: number;
  height: number;
  rotation: number;
  /** From user space to points from the top left of the visible, rotated page. */
  matrix: Matrix;
  /** False if the page's size is only assumed. */
  sized: boolean;
}

const LETTER: Box = [0, 0, 612, 792];
/** For each quarter turn clockwise. -0 has V8 store them as doubles, like every other matrix. */
const TURNS: readonly Matrix[] = [
  [1, 0, 0, -1, -0, -0],
  [0, 1, 1, 0, -0, -0],
  [-1, 0, 0, 1, -0, -0],
  [0, -1, -1, 0, -0, -0],
];

export function viewOf(page: Dict | undefined, parent: Dict | undefined): PageView {
  const holder = (key: string): Dict | undefined => holderOf(page, key) ?? holderOf(parent, key);
  const box = (key: string): Box | undefined => {
    const dict = holder(key);
    return unlessEmpty(dict && boxAt(dict, key));
  };
  const media = box("MediaBox");
  const crop = box("CropBox");
  const visible = (media && crop ? unlessEmpty(intersection(media, crop)) : crop) ?? media;
  const quarters = Math.round((asNumber(holder("Rotate")?.get("Rotate")) ?? 0) / 90) & 3;
  const unit = Math.abs(asNumber(page?.get("UserUnit")) ?? 1) || 1;
  const matrix = multiply(TURNS[quarters], [unit, 0, 0, unit, -0, -0]);
  const turned = transformBox(visible ?? LETTER, matrix);
  matrix[4] = -turned[0];
  matrix[5] = -turned[1];
  return {
    width: boxWidth(turned),
    height: boxHeight(turned),
    rotation: quarters * 90,
    matrix,
    sized: visible !== undefined,
  };
}

function unlessEmpty(box: Box | undefined): Box | undefined {
  return box && boxWidth(box) > 0 && boxHeight(box) > 0 ? box : undefined;
}
