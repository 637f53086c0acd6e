import { asStream } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { attempt, onDemand } from "../on-demand.ts";
import type { Dict } from "../pdfjs/index.ts";
import { textOfName } from "./glyph-names.ts";
import type { ProgramText } from "./program-text.ts";

const programText = onDemand(() => import("./program-text.ts"));

const PROGRAM_KEYS = ["FontFile", "FontFile2", "FontFile3"];

export function isEmbedded(descriptor: Dict | undefined): boolean {
  return PROGRAM_KEYS.some((key) => descriptor?.has(key));
}

/** What the embedded program knows of its text. Opening it is slow, so it is the last resort. */
export function openProgram(file: PdfFile, descriptor: Dict | undefined): ProgramText {
  const stream = PROGRAM_KEYS.map((key) => asStream(descriptor?.get(key))).find(Boolean);
  return (stream && attempt(() => programText().readProgram(file.data(stream)))) ?? {};
}

/** The text of a glyph number, by the program's Unicode table or its glyph names. */
export function textOfGlyph(program: ProgramText, glyph: number | undefined): string | undefined {
  if (glyph === undefined) return undefined;
  const codePoint = program.codePointOfGlyph?.(glyph);
  return codePoint === undefined ? textOfName(program.nameOfGlyph?.(glyph) ?? "") : String.fromCodePoint(codePoint);
}
