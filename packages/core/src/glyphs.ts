import type { Box } from "./geometry.ts";
import type { Drawings, Font, PageFlag, Reference, Tag } from "./model.ts";

/** What a run of glyphs shares. Equal fonts on one page are the same object. */
export interface GlyphStyle {
  readonly font: Font;
  /** The unit vector of the writing direction on the displayed page, where y grows downward. */
  readonly directionX: number;
  readonly directionY: number;
  /** Of the glyphs, in degrees clockwise. */
  readonly rotation: number;
  /** Extent in points, both positive, to the left (up, for upright text) and right of the direction. */
  readonly ascent: number;
  readonly descent: number;
  /** The width of the font's space in points, or 0 if it has none. */
  readonly spaceWidth: number;
  /** Vertical writing mode: upright glyphs advance down the page, centred on their origins. */
  readonly vertical: boolean;
  readonly invisible: boolean;
}

const INITIAL_CAPACITY = 8192;

/**
 * A page's glyphs in the order the file paints them, one entry per UTF-16 code unit. A glyph that
 * stands for several units (a ligature, a surrogate pair, an ActualText) shares its advance evenly
 * between them. Readers reuse one buffer, so it is valid only until their next page.
 */
export class GlyphBuffer {
  count = 0;
  unit: Uint16Array = new Uint16Array();
  /** The origin, on the baseline, in points from the top left of the displayed page. */
  x: Float32Array = new Float32Array();
  y: Float32Array = new Float32Array();
  /** The glyph's own width along the writing direction, without character or word spacing. */
  advance: Float32Array = new Float32Array();
  /** An index into `styles`. */
  style: Uint32Array = new Uint32Array();
  /** 1 where the entry belongs to the same glyph as the one before it; 2 to the same word, whatever the gap. */
  joined: Uint8Array = new Uint8Array();
  styles: GlyphStyle[] = [];

  constructor() {
    this.reserve(INITIAL_CAPACITY / 2);
  }

  clear(): void {
    this.count = 0;
    this.styles = [];
  }

  /** Makes room for `extra` more entries. The arrays may be replaced, so read them afterwards. */
  reserve(extra: number): void {
    if (this.count + extra <= this.unit.length) return;
    const capacity = 2 * (this.count + extra);
    this.unit = copyInto(new Uint16Array(capacity), this.unit);
    this.x = copyInto(new Float32Array(capacity), this.x);
    this.y = copyInto(new Float32Array(capacity), this.y);
    this.advance = copyInto(new Float32Array(capacity), this.advance);
    this.style = copyInto(new Uint32Array(capacity), this.style);
    this.joined = copyInto(new Uint8Array(capacity), this.joined);
  }

  /** Adds one glyph that reads as `text`. */
  add(text: string, x: number, y: number, advance: number, style: number): void {
    this.reserve(text.length);
    const { directionX, directionY } = this.styles[style];
    const share = advance / text.length;
    for (let i = 0; i < text.length; i++) {
      const at = this.count++;
      this.unit[at] = text.charCodeAt(i);
      this.x[at] = x + directionX * share * i;
      this.y[at] = y + directionY * share * i;
      this.advance[at] = share;
      this.style[at] = style;
      this.joined[at] = i === 0 ? 0 : 1;
    }
  }
}

function copyInto<T extends { set(values: ArrayLike<number>): void }>(target: T, values: ArrayLike<number>): T {
  target.set(values);
  return target;
}

export interface Link {
  bbox: Box;
  url: string;
}

/** The glyphs from `start` up to the next run's carry `tag`, or none. */
export interface TagRun {
  start: number;
  tag: Tag | undefined;
}

/** One page as a reader hands it to the segmenter. */
export interface GlyphPage {
  page: number;
  /** Of the visible, rotated page. */
  width: number;
  height: number;
  rotation: number;
  glyphs: GlyphBuffer;
  links: Link[];
  refs: Reference[];
  flags: PageFlag[];
  /** With the `rules` feature. */
  drawings?: Drawings;
  /** With the `tags` feature, in a tagged file. */
  tags?: TagRun[];
}
