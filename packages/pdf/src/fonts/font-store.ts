import { asName } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { Dict, Name } from "../pdfjs/index.ts";
import { compositeFont } from "./composite-font.ts";
import { PdfFont } from "./pdf-font.ts";
import { simpleFont } from "./simple-font.ts";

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
      const isComposite = asName(dict.get("Subtype")) === "Type0" || dict.has("DescendantFonts");
      font = new PdfFont(isComposite ? compositeFont(file, dict) : simpleFont(file, dict), file);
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
