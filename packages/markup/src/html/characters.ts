import { isBlankCode } from "@pagewise/core";
import { DecodingMode, decodeHTML, EntityDecoder, htmlDecodeTree } from "entities/decode";

const AMPERSAND = 0x26;
/** Nine entities in ten are this one, so it goes around the decoder. */
const NO_BREAK_SPACE = 0xa0;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const WITHOUT_WIDTH = /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff]/g;
const IRREGULAR = /[^ -%'-~]| {2}/;

/** Source text as a browser shows it: entities decoded, and each stretch of spaces as one. */
export function cleanText(source: string): string {
  return IRREGULAR.test(source) ? decode(source).replace(/\s{2,}|[^\S ]/g, " ") : source;
}

/** One line of a `<pre>`, which keeps its spaces and tabs. */
export function cleanPreformatted(source: string): string {
  return decode(source).replace(/[^\S \t]/g, " ");
}

function decode(source: string): string {
  return (source.includes("&") ? decodeHTML(source) : source).replace(WITHOUT_WIDTH, "");
}

/** Whether the source's character is visible ASCII and opens no entity, as nearly all are. */
export function isPlainCode(code: number): boolean {
  return code > AMPERSAND && code < 0x7f;
}

/** Whether a blank character parts words, unlike a soft hyphen or a zero-width space. */
export function isSpaceCode(code: number): boolean {
  if (code <= 0xa0) return code === 0x20 || code === 0xa0 || (code >= 9 && code <= 13);
  return code !== 0xad && code !== 0x2060 && code !== 0xfeff && (code < 0x200b || code > 0x200f);
}

/** Steps through source text by characters, of which an entity is one. */
export class CharacterReader {
  /** The position after the character last read. */
  next = 0;
  /** The UTF-16 units that it stands for. */
  units = 1;
  private code = 0;
  private readonly text: string;
  private readonly decoder = new EntityDecoder(htmlDecodeTree, (code) => {
    this.code = code;
    this.units += code > 0xffff ? 2 : 1;
  });

  constructor(text: string) {
    this.text = text;
  }

  read(position: number): number {
    const code = this.text.charCodeAt(position);
    this.next = position + 1;
    this.units = 1;
    return code === AMPERSAND ? this.readEntity(position) : code;
  }

  /** Adds the position of each visible UTF-16 unit from `start` to `end`. */
  collectVisible(start: number, end: number, positions: { push(position: number): void }): void {
    for (let position = start; position < end; position = this.next) {
      if (isBlankCode(this.read(position))) continue;
      for (let unit = this.units; unit > 0; unit--) positions.push(position);
    }
  }

  private readEntity(position: number): number {
    if (this.text.startsWith("#160;", position + 1) || this.text.startsWith("nbsp;", position + 1)) {
      this.next = position + "&nbsp;".length;
      return NO_BREAK_SPACE;
    }
    this.units = 0;
    this.decoder.startEntity(DecodingMode.Legacy);
    let length = this.decoder.write(this.text, position + 1);
    if (length < 0) length = this.decoder.end();
    if (length === 0) {
      this.units = 1;
      return AMPERSAND;
    }
    this.next = position + length;
    return this.code;
  }
}
