import { Hint } from "@pagewise/core";
import { createStyle, Format, Layout, overlay, type Style } from "./format.ts";
import { listStyleOfType } from "./lists.ts";
import type { StyleSheet } from "./style-sheet.ts";
import { Kind, type Tag } from "./tags.ts";

/** What a start tag means, wherever it stands. */
export interface StartTag {
  tag: Tag;
  /** The element's own style, its attributes and the style sheet, in one. */
  style: Style;
  /** Void or self-closing. */
  isEmpty: boolean;
  columnSpan: number;
  rowSpan: number;
  /** A list's `start` or an item's `value`, or NaN. */
  number: number;
  href: string | undefined;
  /** What links may call it. */
  ids: string[];
}

export type Attributes = ReadonlyMap<string, string>;

/** The points of `<font size>`, from 1 to 7. */
const FONT_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const BASE_FONT_SIZE = 3;
const INTERNAL_LINK = /^[^:#]*#/;

export function readStartTag(tag: Tag, attributes: Attributes, selfCloses: boolean, sheet: StyleSheet): StartTag {
  const isAnchor = tag.kind === Kind.anchor;
  const href = isAnchor ? attributes.get("href") : undefined;
  const style = createStyle(tag.style);
  applyAttributes(style, tag, attributes, sheet);
  if (href !== undefined) {
    style.formatOff |= Hint.link;
    style.formatOn |= Format.anchor | (INTERNAL_LINK.test(href) ? Hint.link : 0);
  }
  for (const rule of sheet.ofElement(tag.name, attributes.get("class") ?? "")) overlay(style, rule);
  const inline = attributes.get("style");
  if (inline) overlay(style, sheet.ofAttribute(inline));
  // Moving a block up or down does not make a superscript of it.
  if (style.layoutOn & Layout.block) style.formatOn &= ~(Format.superscript | Format.subscript);
  return {
    tag,
    style,
    isEmpty: selfCloses || tag.isVoid,
    columnSpan: integer(attributes.get("colspan")) || 1,
    rowSpan: integer(attributes.get("rowspan")) || 1,
    number: integer(attributes.get(tag.kind === Kind.list ? "start" : "value")),
    href,
    ids: [attributes.get("id"), isAnchor ? attributes.get("name") : undefined].filter((id) => id !== undefined),
  };
}

/** The attributes that style an element without CSS. */
function applyAttributes(style: Style, { kind }: Tag, attributes: Attributes, sheet: StyleSheet): void {
  const align = attributes.get("align");
  if (align && kind !== Kind.table) overlay(style, sheet.ofAttribute(`text-align:${align}`));
  if (attributes.has("hidden")) style.layoutOn |= Layout.hidden;
  if (kind === Kind.list || kind === Kind.item) {
    style.listStyle = listStyleOfType(attributes.get("type") ?? "") || style.listStyle;
  }
  if (kind !== Kind.font) return;
  const face = attributes.get("face");
  if (face) overlay(style, sheet.ofAttribute(`font-family:${face}`));
  const size = attributes.get("size") ?? "";
  const step = integer(size) + (/^[+-]/.test(size) ? BASE_FONT_SIZE : 0);
  if (!Number.isNaN(step)) style.size = FONT_SIZES[Math.min(Math.max(step, 1), FONT_SIZES.length) - 1];
}

function integer(value: string | undefined): number {
  return value === undefined ? Number.NaN : Number.parseInt(value, 10);
}
