import { asName } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { Dict, Name } from "../pdfjs/index.ts";
import { CompositeFont, gbkFont, isGbkFont } from "./composite-font.ts";
import { type FontSource, PdfFont } from "./pdf-font.ts";
import { SimpleFont } from "./simple-font.ts";

/** A document's fonts, each kept for as long as the file keeps its dictionary. */
export class FontStore {
  private readonly file: PdfFile;
  private readonly fonts = new WeakMap<Dict, PdfFont>();
  private helvetica: PdfFont | undefined = undefined;

  constructor(file: PdfFile) {
    this.file = file;
  }

  get(dict: Dict): PdfFont {
    let font = this.fonts.get(dict);
    if (!font) {
      const { file } = this;
      const { faults } = file;
      font = new PdfFont(sourceOf(file, dict), file);
      font.damaged = file.faults > faults;
      this.fonts.set(dict, font);
    }
    return font;
  }

  /** What viewers use where a font is missing. */
  fallback(): PdfFont {
    if (!this.helvetica) {
      const dict = new Dict(null);
      dict.set("BaseFont", new Name("Helvetica"));
      dict.set("Encoding", new Name("WinAnsiEncoding"));
      this.helvetica = this.get(dict);
    }
    return this.helvetica;
  }
}

function sourceOf(file: PdfFile, font: Dict): FontSource {
  if (asName(font.get("Subtype")) === "Type0" || font.has("DescendantFonts")) return new CompositeFont(file, font);
  return isGbkFont(font) ? gbkFont(font) : new SimpleFont(file, font);
}
