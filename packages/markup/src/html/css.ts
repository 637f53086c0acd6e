import { Hint } from "@pagewise/core";
import { createStyle, Format, Layout, PictureFont, type Style } from "./format.ts";

const POINTS_PER_UNIT = new Map(
  Object.entries({ pt: 1, px: 0.75, "": 0.75, in: 72, cm: 28.35, mm: 2.835, pc: 12, em: 12, rem: 12, "%": 5 }),
);
const NAMED_SIZES = new Map(
  Object.entries({ "xx-small": 7, "x-small": 7.5, small: 10, medium: 12, large: 13.5, "x-large": 18, "xx-large": 24 }),
);
/** In points: a narrower margin is kerning, not a space between words. */
const NARROWEST_SPACE = 1.5;
/** In points: text moved this far up or down is a superscript or subscript. */
const LEAST_SCRIPT_SHIFT = 2;
const SPACED = Layout.spaceBefore | Layout.spaceAfter;
const SCRIPT = Format.superscript | Format.subscript;

/** Reads the declarations of a `style` attribute or a rule, as far as they bear on text. */
export function parseStyle(css: string): Style {
  const style = createStyle();
  let isRelative = false;
  for (const declaration of css.toLowerCase().replaceAll("&quot;", "'").split(";")) {
    const colon = declaration.indexOf(":");
    const property = declaration.slice(0, Math.max(0, colon)).trim();
    const read = PROPERTIES.get(property);
    if (!read) continue;
    const value = declaration
      .slice(colon + 1)
      .replace("!important", "")
      .trim();
    if (value !== "inherit") read(style, value);
    if (property === "position") isRelative = value === "relative";
  }
  const isShifted = isRelative && Math.abs(style.top) >= LEAST_SCRIPT_SHIFT;
  if (isShifted) style.formatOn |= style.top < 0 ? Format.superscript : Format.subscript;
  return style;
}

function points(length: string): number {
  const match = /^([+-]?[\d.]+)([a-z%]*)$/.exec(length);
  return match ? Number(match[1]) * (POINTS_PER_UNIT.get(match[2]) ?? Number.NaN) : Number.NaN;
}

function setFormat(style: Style, bits: number, on: boolean): void {
  style.formatOn = on ? style.formatOn | bits : style.formatOn & ~bits;
  style.formatOff |= bits;
}

function setLayout(style: Style, bits: number, on: boolean): void {
  style.layoutOn = on ? style.layoutOn | bits : style.layoutOn & ~bits;
  style.layoutOff |= bits;
}

type PropertyReader = (style: Style, value: string) => void;

function formatIf(bits: number, pattern: RegExp): PropertyReader {
  return (style, value) => setFormat(style, bits, pattern.test(value));
}

function layoutIf(bits: number, pattern: RegExp): PropertyReader {
  return (style, value) => setLayout(style, bits, pattern.test(value));
}

function spaceIfWide(bits: number): PropertyReader {
  return (style, value) => {
    if (points(value) >= NARROWEST_SPACE) style.layoutOn |= bits;
  };
}

const FORCED_BREAK = /^(?:always|page|left|right|recto|verso)$/;
const readWeight = formatIf(Hint.bold, /(?:^|\s)(?:bold|bolder|[6-9]00)(?:\s|$)/);
const readSlant = formatIf(Hint.italic, /italic|oblique/);
const readLeftSpace = spaceIfWide(Layout.spaceBefore);
const readRightSpace = spaceIfWide(Layout.spaceAfter);

function readFamily(style: Style, value: string): void {
  setFormat(style, Format.monospace, /courier|monospace|consolas/.test(value));
  setFormat(style, Format.pictureFont, false);
  if (value.includes("wingdings 2")) style.formatOn |= PictureFont.wingdings2;
  else if (/wingdings(?! 3)/.test(value)) style.formatOn |= PictureFont.wingdings;
  else if (/(?:^|p[tx] )['"]?symbol\b/.test(value)) style.formatOn |= PictureFont.symbol;
}

function readSize(style: Style, value: string): void {
  if (value === "smaller" || value === "larger") style.scale = value === "smaller" ? 5 / 6 : 6 / 5;
  else if (/\d(?:em|%)$/.test(value))
    style.scale = Math.abs(Number.parseFloat(value)) / (value.endsWith("%") ? 100 : 1) || 1;
  else style.size = NAMED_SIZES.get(value) ?? (points(value) || 0);
}

function readFont(style: Style, value: string): void {
  readWeight(style, value);
  readSlant(style, value);
  readFamily(style, value);
  readSize(style, value.split(/[\s/]/).find((word) => /^[\d.]+[a-z%]+$/.test(word)) ?? "");
}

function readDisplay(style: Style, value: string): void {
  setLayout(style, Layout.hidden, value === "none");
  if (value === "none") return;
  setLayout(style, Layout.block, !/^(?:inline|contents|table-cell)/.test(value));
  setLayout(style, Layout.flexRow, value.endsWith("flex") && !(style.layoutOff & Layout.flexRow));
  setLayout(style, Layout.cell, value === "table-cell");
}

function readSides(style: Style, value: string): void {
  const [top, right = top, , left = right] = value.split(/\s+/);
  readLeftSpace(style, left);
  readRightSpace(style, right);
}

function readPosition(style: Style, value: string): void {
  const isAbsolute = value === "absolute" || value === "fixed";
  setLayout(style, Layout.absolute, isAbsolute);
  if (isAbsolute) style.formatOn |= Hint.positioned;
}

function readVerticalAlign(style: Style, value: string): void {
  if (value !== "super" && value !== "sub") return;
  style.formatOff |= SCRIPT;
  style.formatOn |= value === "super" ? Format.superscript : Format.subscript;
}

function readWhiteSpace(style: Style, value: string): void {
  if (value === "nowrap") return;
  setFormat(style, Format.keepsLines, value.startsWith("pre"));
  if (value !== "pre-wrap") setFormat(style, Format.keepsSpaces, value === "pre");
}

function readListStyle(style: Style, value: string): void {
  style.listStyle = /none|disc|circle|square|decimal|(?:lower|upper)-(?:alpha|latin|roman)/.exec(value)?.[0] ?? "";
}

const PROPERTIES = new Map<string, PropertyReader>(
  Object.entries({
    font: readFont,
    "font-family": readFamily,
    "font-size": readSize,
    "font-style": readSlant,
    "font-weight": readWeight,
    "text-align": formatIf(Hint.centred, /center/),
    "text-decoration": (style, value) => {
      if (value.includes("underline")) style.formatOn |= Hint.underlined;
    },
    "vertical-align": readVerticalAlign,
    "white-space": readWhiteSpace,
    "list-style": readListStyle,
    "list-style-type": readListStyle,
    visibility: formatIf(Format.invisible, /hidden|collapse/),
    display: readDisplay,
    "flex-direction": (style, value) => {
      if (value.startsWith("column")) setLayout(style, Layout.flexRow, false);
    },
    float: layoutIf(Layout.floatsLeft, /left/),
    clear: layoutIf(Layout.clearsFloats, /left|both/),
    position: readPosition,
    top: (style, value) => {
      style.top = points(value);
    },
    "page-break-before": layoutIf(Layout.breakBefore, FORCED_BREAK),
    "page-break-after": layoutIf(Layout.breakAfter, FORCED_BREAK),
    "break-before": layoutIf(Layout.breakBefore, FORCED_BREAK),
    "break-after": layoutIf(Layout.breakAfter, FORCED_BREAK),
    margin: readSides,
    padding: readSides,
    "margin-left": readLeftSpace,
    "padding-left": readLeftSpace,
    "margin-right": readRightSpace,
    "padding-right": readRightSpace,
    width: spaceIfWide(SPACED),
    "min-width": spaceIfWide(SPACED),
  } satisfies Record<string, PropertyReader>),
);
