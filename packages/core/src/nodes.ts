import { type Box, NO_BOX } from "./geometry.ts";
import type { GlyphStyle } from "./glyphs.ts";
import type { Block, Font, Line, Span } from "./model.ts";
import { settleShape } from "./shapes.ts";

// The nodes of a PDF page have all their fields from the start, so that the passes see one shape of each.
// A copy made by spreading would have a shape of its own.

/** A block of these lines, with the other fields of `like`. */
export function createBlock(bbox: Box, lines: Line[], like?: Block): Block {
  return {
    bbox,
    lines,
    role: like?.role,
    level: like?.level,
    table: like?.table,
    continues: like?.continues,
    start: like?.start,
    end: like?.end,
  };
}

export function createLine(
  bbox: Box,
  spans: Span[],
  hyphen: Line["hyphen"],
  like: Pick<Line, "vertical" | "tag" | "words">,
): Line {
  return { bbox, spans, hyphen, vertical: like.vertical, tag: like.tag, words: like.words };
}

const font: Font = { name: "", size: 0.5, weight: 0, flags: 0, bold: false, italic: false, monospace: false };
settleShape(font);
settleShape(createBlock(NO_BOX, []));
settleShape(createLine(NO_BOX, [], undefined, {}));
settleShape<Span>({
  text: "",
  bbox: NO_BOX,
  rotation: 0.5,
  charStartIdx: 0,
  charEndIdx: 0,
  font,
  url: "",
  superscript: false,
  subscript: false,
  invisible: undefined,
  chars: undefined,
});
settleShape<GlyphStyle>({
  font,
  directionX: 0.5,
  directionY: 0.5,
  rotation: 0.5,
  ascent: 0.5,
  descent: 0.5,
  spaceWidth: 0.5,
  vertical: false,
  invisible: false,
});
