import type { PdfFile } from "../file/pdf-file.ts";
import { cleanText } from "./clean-text.ts";
import type { CMap } from "./cmap.ts";
import type { Face } from "./face.ts";
import { isAdobePrivate, isVariant, textOfName } from "./glyph-names.ts";

export interface Glyph {
  readonly code: number;
  /** The text as one UTF-16 unit, or 0 where it needs more care: it is longer, empty or a guess. */
  readonly unit: number;
  readonly text: string;
  /** The advance at a font size of 1. */
  readonly width: number;
  readonly unmapped: boolean;
}

/** What each kind of font supplies. */
export interface FontSource {
  face: Face;
  /** Cuts strings into codes; null where each byte is a code. */
  encoding: CMap | null;
  toUnicode: CMap | null;
  /** The code of the space, or -1. */
  spaceCode: number;
  /** For Type 3 fonts, whose glyphs may be drawn at any scale: the em at a font size of 1. */
  drawnSize?: number;
  widthOf(code: number): number;
  nameOf?(code: number): string | undefined;
  /** The text by any means but ToUnicode. */
  textOf(code: number): string | undefined;
}

// Its width is no integer, so that V8 stores all widths as doubles.
const NO_GLYPH: Glyph = { code: -1, unit: 0, text: "", width: Number.EPSILON, unmapped: false };
/** At a font size of 1; it keeps every advance finite. */
const MOST_WIDTH = 1e6;
const UNKNOWN_TEXT = "\ufffd";

/** Widths and text, looked up once for each code that a page shows. */
export class PdfFont {
  readonly face: Face;
  readonly encoding: CMap | null;
  /** The bytes in each code, or 0 if that varies. */
  readonly codeLength: number;
  readonly vertical: boolean;
  readonly drawnSize: number | undefined;
  readonly spaceWidth: number;
  /** Some of what gives the font's text is lost. */
  damaged = false;
  /** Glyphs by the low bits of their codes; its length is a power of two. On a miss, call `glyph`. */
  readonly recent: Glyph[];
  private readonly displaced = new Map<number, Glyph>();
  private readonly source: FontSource;
  private readonly file: PdfFile;

  constructor(source: FontSource, file: PdfFile) {
    const { encoding, spaceCode } = source;
    this.face = source.face;
    this.encoding = encoding;
    this.codeLength = encoding?.fixedLength() ?? 1;
    this.vertical = encoding?.vertical ?? false;
    this.drawnSize = source.drawnSize;
    this.spaceWidth = spaceCode < 0 ? 0 : Math.abs(source.widthOf(spaceCode));
    this.recent = new Array(encoding ? 1024 : 256).fill(NO_GLYPH);
    this.source = source;
    this.file = file;
  }

  glyph(code: number): Glyph {
    const slot = code & (this.recent.length - 1);
    const previous = this.recent[slot];
    if (previous.code === code) return previous;
    if (previous !== NO_GLYPH) this.displaced.set(previous.code, previous);
    this.recent[slot] = this.displaced.get(code) ?? this.lookUp(code);
    return this.recent[slot];
  }

  /** Four-byte codes come signed from the painter. */
  private lookUp(signedCode: number): Glyph {
    const code = signedCode >>> 0;
    const { source, file } = this;
    const { faults } = file;
    const declared = source.toUnicode?.textOf(code);
    const given = cleanText(declared ?? "");
    const mapped = given === "" ? cleanText(source.textOf(code) ?? "") : plainForm(given, source, code);
    const width = Math.max(-MOST_WIDTH, Math.min(MOST_WIDTH, source.widthOf(code))) || 0;
    // Shapers give a cluster's text to one of its glyphs, and none to the rest.
    const unmapped = mapped === "" && declared === undefined;
    // The best guess is that the codes are Unicode, as they often are. A stray control code takes no room.
    const text = unmapped ? cleanText(String.fromCharCode(code)) || (width === 0 ? "" : UNKNOWN_TEXT) : mapped;
    if (file.faults > faults) this.damaged = true;
    return { code: signedCode, unit: text.length === 1 && !unmapped ? text.charCodeAt(0) : 0, text, width, unmapped };
  }
}

/** Some producers copy the glyph list's private characters into ToUnicode. Icon fonts use the same ones. */
function plainForm(declared: string, source: FontSource, code: number): string {
  const name = isAdobePrivate(declared) ? source.nameOf?.(code) : undefined;
  return (name && isVariant(name) && textOfName(name)) || declared;
}
