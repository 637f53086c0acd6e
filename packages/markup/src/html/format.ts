import { Hint } from "@pagewise/core";

/**
 * What text inherits from the elements around it, packed in one integer: the bits of `Hint` that
 * describe text, these flags, and the heading level and font size.
 */
export const Format = {
  superscript: 0x1000,
  subscript: 0x2000,
  monospace: 0x4000,
  /** Line ends in the source are line ends on the page. */
  keepsLines: 0x8000,
  keepsSpaces: 0x10000,
  /** `display: none`, which nothing inside can undo. */
  removed: 0x20000,
  /** `visibility: hidden`. */
  invisible: 0x40000,
  /** Inside `<a href>`. */
  anchor: 0x80000,
  /** One of `PictureFont`, or 0. */
  pictureFont: 0x300000,
} as const;

/** Fonts whose letters are pictures. */
export const PictureFont = { wingdings: 0x100000, wingdings2: 0x200000, symbol: 0x300000 } as const;

export const HEADING_LEVEL = 0b111;
const SIZE_SHIFT = 22;
const SIZE_STEPS_PER_POINT = 4;
const LARGEST_SIZE_STEP = 511;
export const SIZE_BITS: number = LARGEST_SIZE_STEP << SIZE_SHIFT;
const DEFAULT_SIZE = 12;

/** A line has these hints if all of its text does, and the others if any of it does. */
export const HINTS_OF_ALL: number = Hint.bold | Hint.italic | Hint.underlined;
export const HINTS_OF_ANY: number =
  Hint.table | Hint.centred | Hint.heading | Hint.link | Hint.pageClass | Hint.positioned;

/** How an element sits among its neighbours; not inherited. */
export const Layout = {
  block: 1,
  breakBefore: 2,
  breakAfter: 4,
  spaceBefore: 8,
  spaceAfter: 16,
  /** Its children stand side by side. */
  flexRow: 32,
  floatsLeft: 64,
  clearsFloats: 128,
  absolute: 256,
  hidden: 512,
  /** Shown as a table cell, though it is none. */
  cell: 1024,
} as const;

/** The effect of some CSS declarations on an element's format and layout. */
export interface Style {
  formatOn: number;
  formatOff: number;
  layoutOn: number;
  layoutOff: number;
  /** In points; 0 leaves the size to `scale`. */
  size: number;
  /** The factor on the inherited size. */
  scale: number;
  /** The `top` of a positioned element, in points; NaN if not given. */
  top: number;
  /** The `list-style-type`, or empty. */
  listStyle: string;
}

export function createStyle(parts: Partial<Style> = {}): Style {
  return {
    formatOn: parts.formatOn ?? 0,
    formatOff: parts.formatOff ?? 0,
    layoutOn: parts.layoutOn ?? 0,
    layoutOff: parts.layoutOff ?? 0,
    size: parts.size ?? 0,
    scale: parts.scale ?? 1,
    top: Number.NaN,
    listStyle: parts.listStyle ?? "",
  };
}

/** In points, or 0 where nothing sets it. */
export function sizeOf(format: number): number {
  return (format >> SIZE_SHIFT) / SIZE_STEPS_PER_POINT;
}

/** Lays a stronger style over `style`, in place. */
export function overlay(style: Style, stronger: Style): void {
  style.formatOn = (style.formatOn & ~stronger.formatOff) | stronger.formatOn;
  style.formatOff |= stronger.formatOff;
  style.layoutOn = (style.layoutOn & ~stronger.layoutOff) | stronger.layoutOn;
  if (stronger.size > 0 || stronger.scale !== 1) {
    style.size = stronger.size;
    style.scale = stronger.scale;
  }
  if (!Number.isNaN(stronger.top)) style.top = stronger.top;
  if (stronger.listStyle !== "") style.listStyle = stronger.listStyle;
}

/** The format of an element with a style, within one of the `inherited` format. */
export function applyStyle(inherited: number, style: Style): number {
  const format = (inherited & ~style.formatOff) | style.formatOn;
  if (style.size <= 0 && style.scale === 1) return format;
  const points = style.size > 0 ? style.size : (sizeOf(inherited) || DEFAULT_SIZE) * style.scale;
  const steps = Math.min(LARGEST_SIZE_STEP, Math.round(points * SIZE_STEPS_PER_POINT));
  return (format & ~SIZE_BITS) | (steps << SIZE_SHIFT);
}
