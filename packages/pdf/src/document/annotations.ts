import { type Box, boxHeight, boxWidth, IDENTITY, type Matrix, multiply, transformBox } from "@pagewise/core";
import type { Interpreter } from "../content/interpreter.ts";
import { Resources } from "../content/resources.ts";
import type { Workspace } from "../content/workspace.ts";
import { asDict, asList, asName, asNumber, asStream, boxAt, matrixAt, type PdfStream } from "../file/objects.ts";
import type { Dict } from "../pdfjs/index.ts";
import { typesetValue, writtenValue } from "./field-values.ts";

const HIDDEN = 1 << 1;
const NO_VIEW = 1 << 5;

export interface AnnotationScene {
  space: Workspace;
  interpreter: Interpreter;
  /** The document's interactive form. */
  form: Dict | undefined;
  matrix: Matrix;
  clip: Box;
  keepHidden: boolean;
  isHidden(layer: unknown): boolean;
}

/** Adds the text that a page's form fields and annotations show. */
export function showAnnotations(page: Dict, scene: AnnotationScene): void {
  for (const entry of asList(page.get("Annots"))) {
    // A manual has thousands of links.
    if (scene.space.file.glance(entry, "Subtype") === "Link") continue;
    const annotation = asDict(scene.space.file.fetchOnce(entry));
    const subtype = asName(annotation?.get("Subtype"));
    if (!annotation || subtype === "Link" || subtype === "Popup") continue;
    const isHidden = (asNumber(annotation.get("F")) ?? 0) & (HIDDEN | NO_VIEW) || scene.isHidden(annotation.get("OC"));
    const rect = boxAt(annotation, "Rect");
    if (rect && (scene.keepHidden || !isHidden)) showAnnotation(annotation, rect, scene);
  }
}

function showAnnotation(annotation: Dict, rect: Box, scene: AnnotationScene): void {
  const { space, interpreter, form } = scene;
  const { glyphs } = space.painter;
  const value = writtenValue(space.file, annotation);
  const appearance = appearanceOf(annotation);
  // The file says that its appearances may be older than its values.
  const isStale =
    value !== "" && form?.get("NeedAppearances") === true && asName(annotation.get("Subtype")) === "Widget";
  const before = glyphs.count;
  if (appearance && !isStale) {
    interpreter.reset(multiply(fitting(appearance, rect), scene.matrix), scene.clip);
    interpreter.runForm(appearance, new Resources(asDict(form?.get("DR"))));
  }
  if (value !== "" && glyphs.count === before) typesetValue(value, annotation, rect, scene);
}

function appearanceOf(annotation: Dict): PdfStream | undefined {
  const normal = asDict(annotation.get("AP"))?.get("N");
  return asStream(normal) ?? asStream(asDict(normal)?.get(asName(annotation.get("AS")) ?? "Off"));
}

/** The matrix that stretches an appearance over its annotation's rectangle. */
function fitting({ dict }: PdfStream, rect: Box): Matrix {
  const bounds = boxAt(dict, "BBox") ?? [0, 0, boxWidth(rect), boxHeight(rect)];
  const drawn = transformBox(bounds, matrixAt(dict, "Matrix") ?? IDENTITY);
  const scaleX = boxWidth(rect) / boxWidth(drawn);
  const scaleY = boxHeight(rect) / boxHeight(drawn);
  return [scaleX, 0, 0, scaleY, rect[0] - drawn[0] * scaleX, rect[1] - drawn[1] * scaleY];
}
