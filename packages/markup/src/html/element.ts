import { Hint } from "@pagewise/core";
import { applyStyle, Format, Layout, type Style, withSize } from "./format.ts";
import { listStyleOfType } from "./lists.ts";
import type { StyleSheet } from "./style-sheet.ts";
import { hashName, Kind, type Tag } from "./tags.ts";

const STYLE = hashName("style");
const CLASS = hashName("class");
const ALIGN = hashName("align");
const COLSPAN = hashName("colspan");
const ROWSPAN = hashName("rowspan");
const SIZE = hashName("size");
const FACE = hashName("face");
const HREF = hashName("href");
const ID = hashName("id");
const NAME = hashName("name");
const HIDDEN = hashName("hidden");
const START = hashName("start");
const VALUE = hashName("value");
const TYPE = hashName("type");
const LONGEST_NAME = "colspan".length;

/** The points of `<font size>`, from 1 to 7. */
const FONT_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const BASE_FONT_SIZE = 3;
const SCRIPT = Format.superscript | Format.subscript;

/** Receives the attributes that name or lead to a place. */
export interface LinkSink {
  addId(start: number, end: number): void;
  addHref(start: number, end: number): void;
}

/** The element whose start tag is being read. One object serves all, and slices only the values that matter. */
export class Element {
  tag: Tag;
  /** The position of its `<`. */
  position = 0;
  format = 0;
  layout = 0;
  top: number = Number.NaN;
  listStyle = "";
  columnSpan = 1;
  rowSpan = 1;
  /** A list's `start` or an item's `value`, or NaN. */
  number: number = Number.NaN;
  private inherited = 0;
  private attribute = 0;
  private classes = "";
  private inline: Style | undefined;
  private readonly text: string;
  private readonly sheet: StyleSheet;
  private readonly links: LinkSink;

  constructor(text: string, sheet: StyleSheet, links: LinkSink, tag: Tag) {
    this.text = text;
    this.sheet = sheet;
    this.links = links;
    this.tag = tag;
  }

  begin(tag: Tag, position: number, inherited: number): void {
    this.tag = tag;
    this.position = position;
    this.inherited = inherited;
    this.format = applyStyle(inherited, tag.style, inherited);
    this.layout = tag.style.layoutOn;
    this.top = Number.NaN;
    this.listStyle = tag.style.listStyle;
    this.columnSpan = 1;
    this.rowSpan = 1;
    this.number = Number.NaN;
    this.classes = "";
    this.inline = undefined;
  }

  readName(start: number, end: number): void {
    this.attribute = end - start > LONGEST_NAME ? 0 : hashName(this.text, start, end);
    if (this.attribute === HIDDEN) this.layout |= Layout.hidden;
  }

  readValue(start: number, end: number): void {
    const { attribute, text } = this;
    const { kind } = this.tag;
    if (attribute === STYLE) this.inline = this.sheet.ofAttribute(text.slice(start, end));
    else if (attribute === COLSPAN) this.columnSpan = this.integer(start, end) || 1;
    else if (attribute === ALIGN) this.readAlign(start);
    else if (attribute === ID || (attribute === NAME && kind === Kind.anchor)) this.links.addId(start, end);
    else if (attribute === CLASS) this.classes = text.slice(start, end);
    else if (attribute === ROWSPAN) this.rowSpan = this.integer(start, end) || 1;
    else if (kind === Kind.font) this.readFontValue(start, end);
    else if (kind === Kind.anchor && attribute === HREF) this.readHref(start, end);
    else if (kind === Kind.list || kind === Kind.item) this.readListValue(start, end);
  }

  /** Applies the style sheet and then the `style` attribute, once all attributes are known. */
  finish(): void {
    if (this.classes !== "" || !this.sheet.isEmpty) {
      for (const style of this.sheet.ofElement(this.tag.name, this.classes)) this.apply(style);
    }
    if (this.inline) this.apply(this.inline);
    // Moving a block up or down does not make a superscript of it.
    if (this.layout & Layout.block) this.format = (this.format & ~SCRIPT) | (this.inherited & SCRIPT);
  }

  private apply(style: Style): void {
    this.format = applyStyle(this.format, style, this.inherited);
    this.layout = (this.layout & ~style.layoutOff) | style.layoutOn;
    if (!Number.isNaN(style.top)) this.top = style.top;
    if (style.listStyle !== "") this.listStyle = style.listStyle;
  }

  private integer(start: number, end: number): number {
    const digit = this.text.charCodeAt(start) - 0x30;
    if (end - start === 1 && digit >= 0 && digit <= 9) return digit;
    return Number.parseInt(this.text.slice(start, end), 10);
  }

  private readAlign(start: number): void {
    if (this.tag.kind === Kind.table) return;
    const isCentre = (this.text.charCodeAt(start) | 0x20) === 0x63;
    this.format = isCentre ? this.format | Hint.centred : this.format & ~Hint.centred;
  }

  private readFontValue(start: number, end: number): void {
    if (this.attribute === FACE) this.apply(this.sheet.ofFace(this.text.slice(start, end)));
    if (this.attribute !== SIZE) return;
    const isRelative = this.text[start] === "+" || this.text[start] === "-";
    const size = this.integer(start, end) + (isRelative ? BASE_FONT_SIZE : 0);
    if (!Number.isNaN(size)) this.format = withSize(this.format, FONT_SIZES[Math.min(Math.max(size, 1), 7) - 1]);
  }

  private readHref(start: number, end: number): void {
    this.links.addHref(start, end);
    const isInternal = /^[^:#]*#/.test(this.text.slice(start, end));
    this.format = (this.format & ~Hint.link) | Format.anchor | (isInternal ? Hint.link : 0);
  }

  private readListValue(start: number, end: number): void {
    if (this.attribute === START || this.attribute === VALUE) this.number = this.integer(start, end);
    if (this.attribute === TYPE) this.listStyle = listStyleOfType(this.text.slice(start, end)) || this.listStyle;
  }
}
