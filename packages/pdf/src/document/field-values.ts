import { type Box, boxHeight, boxWidth, containsPoint, type Matrix, multiply, transformBox } from "@pagewise/core";
import { Transform } from "../content/graphics-state.ts";
import { latin1 } from "../file/bytes.ts";
import { asDict, asList, asName, asNumber, asStream, asText, inherited } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { cleanText } from "../fonts/clean-text.ts";
import type { Dict } from "../pdfjs/index.ts";
import type { AnnotationScene } from "./annotations.ts";

const MULTILINE = 1 << 12;
const PASSWORD = 1 << 13;
const PUSH_BUTTON = 1 << 16;

/** In points. */
const PADDING = 2;
const AUTOMATIC_SIZE = 12;
const LEAST_SIZE = 4;
/** In em. */
const LEADING = 1.15;
const BASELINE_DROP = 0.8;
const RIGHT_TO_LEFT_RUN = /[\u0590-\u08ff](?:[^\p{L}\p{N}]*[\u0590-\u08ff])*/gu;

/** The text of a field or a free-text annotation, or "". A password is never text. */
export function writtenValue(file: PdfFile, annotation: Dict): string {
  const subtype = asName(annotation.get("Subtype"));
  if (subtype === "FreeText") return asText(annotation.get("Contents")) ?? "";
  if (subtype !== "Widget") return "";
  const kind = asName(inherited(annotation, "FT"));
  const flags = asNumber(inherited(annotation, "Ff")) ?? 0;
  if (kind === "Btn" && flags & PUSH_BUTTON) return asText(asDict(annotation.get("MK"))?.get("CA")) ?? "";
  if (kind === "Ch") return choiceLabels(file, annotation, inherited(annotation, "V"));
  if (kind !== "Tx" || flags & PASSWORD) return "";
  const value = inherited(annotation, "V");
  const stream = asStream(value);
  const bytes = stream && file.data(stream);
  return asText(bytes ? latin1(bytes, 0, bytes.length) : value) ?? "";
}

/** An option may be a pair of the value that is stored and the label that is shown. */
function choiceLabels(file: PdfFile, field: Dict, value: unknown): string {
  const options = asList(inherited(field, "Opt")).map((option) => asList(file.fetchIfRef(option)));
  const labels = new Map(options.map(([stored, label]) => [asText(stored), asText(label)]));
  const chosen = asList(value).map((item) => asText(file.fetchIfRef(item)) ?? "");
  return chosen.map((stored) => labels.get(stored) ?? stored).join("\n");
}

/** Lays out a value that has no appearance within its rectangle, as a viewer would, in Helvetica. */
export function typesetValue(value: string, annotation: Dict, rect: Box, scene: AnnotationScene): void {
  const { painter, fonts } = scene.space;
  const font = fonts.fallback();
  const turn = turnOf(annotation);
  const [left, bottom, right, top] = transformBox(rect, [turn[0], turn[2], turn[1], turn[3], 0, 0]);
  const matrix = multiply(turn, scene.matrix);
  const scale = Math.hypot(matrix[0], matrix[1]);
  const room = right - left - 2 * PADDING;
  const flags = asNumber(inherited(annotation, "Ff")) ?? 0;
  const wraps = (flags & MULTILINE) !== 0 || asName(annotation.get("Subtype")) === "FreeText";
  const widthOf = (text: string): number => {
    let width = 0;
    for (const char of text) width += font.glyph(char > "\xff" ? "n".charCodeAt(0) : char.charCodeAt(0)).width;
    return width;
  };
  const paragraphs = value.split(/\r\n?|\n/).map(cleanText);
  const fitted = Math.min((top - bottom) / LEADING, wraps ? AUTOMATIC_SIZE : room / widthOf(paragraphs[0]));
  const size = declaredSize(annotation, scene.form) || Math.max(LEAST_SIZE, Math.min(AUTOMATIC_SIZE, fitted));
  const lines = wraps ? paragraphs.flatMap((paragraph) => wrap(paragraph, room / size, widthOf)) : paragraphs;
  const alignment = (asNumber(inherited(annotation, "Q")) ?? 0) / 2;
  const placed = transformBox([left, bottom, right, top], matrix);
  const isOnPage = containsPoint(scene.clip, (placed[0] + placed[2]) / 2, (placed[1] + placed[3]) / 2);
  if (!scene.keepHidden && !(isOnPage && boxWidth(rect) > 0 && boxHeight(rect) > 0)) return;

  const transform = new Transform();
  transform.set(...matrix);
  const style = painter.styleOf(font, size, transform);
  let y = (lines.length > 1 || wraps ? top - PADDING : (top + bottom + size) / 2) - BASELINE_DROP * size;
  for (const line of lines) {
    let x = left + PADDING + Math.max(0, room - widthOf(line) * size) * alignment;
    painter.reserve(line.length);
    // Pages hold their glyphs in visual order.
    for (const char of line.replace(RIGHT_TO_LEFT_RUN, (run) => [...run].reverse().join(""))) {
      const [pageX, pageY] = transformBox([x, y, x, y], matrix);
      const width = widthOf(char) * size;
      painter.glyphs.add(char, pageX, pageY, width * scale, style);
      x += width;
    }
    y -= LEADING * size;
  }
}

/** The rotation of the annotation's text, counterclockwise in user space. */
function turnOf(annotation: Dict): Matrix {
  const degrees = asNumber(asDict(annotation.get("MK"))?.get("R")) ?? asNumber(annotation.get("Rotate")) ?? 0;
  const cos = Math.round(Math.cos((Math.round(degrees / 90) * Math.PI) / 2));
  const sin = Math.round(Math.sin((Math.round(degrees / 90) * Math.PI) / 2));
  return [cos, sin, -sin, cos, 0, 0];
}

/** The size in the default appearance, where 0 means "as fits". */
function declaredSize(annotation: Dict, form: Dict | undefined): number {
  const words = (asText(inherited(annotation, "DA") ?? form?.get("DA")) ?? "").split(/\s+/);
  return asNumber(Math.abs(Number(words[words.indexOf("Tf") - 1]))) ?? 0;
}

function wrap(paragraph: string, room: number, widthOf: (text: string) => number): string[] {
  const lines = [""];
  let used = 0;
  for (const word of paragraph.split(/(?<= )/)) {
    if (used > 0 && used + widthOf(word.trimEnd()) > room) {
      lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += word;
    used += widthOf(word);
  }
  return lines;
}
