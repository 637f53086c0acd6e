import { asDict } from "../file/objects.ts";
import type { FontStore } from "../fonts/font-store.ts";
import type { PdfFont } from "../fonts/pdf-font.ts";
import type { Dict } from "../pdfjs/index.ts";

/** The named objects of a page or form. Names that it lacks are looked for in the one that draws it. */
export class Resources {
  private readonly dict: Dict | undefined;
  private readonly outer: Resources | undefined;
  private fonts: Map<string, PdfFont> | undefined = undefined;

  constructor(dict: Dict | undefined, outer?: Resources) {
    this.dict = dict;
    this.outer = outer;
  }

  find(category: string, name: string): unknown {
    return asDict(this.dict?.get(category))?.get(name) ?? this.outer?.find(category, name);
  }

  font(name: string, store: FontStore): PdfFont {
    this.fonts ??= new Map();
    let font = this.fonts.get(name);
    if (!font) {
      const dict = asDict(this.find("Font", name));
      font = dict ? store.get(dict) : store.fallback();
      this.fonts.set(name, font);
    }
    return font;
  }
}
