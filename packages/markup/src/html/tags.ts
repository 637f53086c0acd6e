import { Hint } from "@pagewise/core";
import { createStyle, Format, HEADING_LEVEL, Layout, type Style } from "./format.ts";

/** The elements that need more than their style. */
export const Kind = {
  other: 0,
  paragraph: 1,
  heading: 2,
  lineBreak: 3,
  rule: 4,
  page: 5,
  image: 6,
  anchor: 7,
  font: 8,
  table: 9,
  row: 10,
  cell: 11,
  list: 12,
  item: 13,
  term: 14,
  root: 15,
  /** Its content is not markup, and is not shown. */
  unshown: 16,
  /** Its content is text, tags and all. */
  literal: 17,
} as const;

export interface Tag {
  readonly name: string;
  readonly kind: number;
  readonly style: Style;
  readonly isVoid: boolean;
  /** Tags that close each other, such as `td` and `th`, share this. */
  readonly family: Family;
}

export interface Family {
  /** The depth of the innermost open element of the family, or 0. */
  depth: number;
}

const BLOCK = { layoutOn: Layout.block };
const VOID = new Set("area base basefont br col embed hr img input link meta page param source track wbr".split(" "));
const LONGEST_NAME = 32;
const HEADING_SCALES = [2, 1.5, 1.17, 1, 0.83, 0.67];
const PREFORMATTED = Format.keepsLines | Format.keepsSpaces | Format.monospace;

/** What a browser does without a style sheet: the tags' names, their kind and their style. */
const DEFAULTS: readonly (readonly [names: string, kind: number, style: Partial<Style>])[] = [
  ["address article aside blockquote details dialog div dl fieldset figcaption figure footer form", Kind.other, BLOCK],
  ["caption header hgroup legend main nav option section summary tbody tfoot thead", Kind.other, BLOCK],
  ["html head body", Kind.root, {}],
  ["center", Kind.other, { ...BLOCK, formatOn: Hint.centred }],
  ["pre listing", Kind.other, { ...BLOCK, formatOn: PREFORMATTED }],
  ["p", Kind.paragraph, BLOCK],
  ["br", Kind.lineBreak, {}],
  ["hr", Kind.rule, BLOCK],
  ["page", Kind.page, { layoutOn: Layout.block | Layout.breakBefore }],
  ["img", Kind.image, {}],
  ["a", Kind.anchor, {}],
  ["font", Kind.font, {}],
  ["table", Kind.table, { ...BLOCK, formatOn: Hint.table, formatOff: Hint.centred }],
  ["tr", Kind.row, BLOCK],
  ["td", Kind.cell, BLOCK],
  ["th", Kind.cell, { ...BLOCK, formatOn: Hint.bold }],
  ["ul menu", Kind.list, { ...BLOCK, listStyle: "disc" }],
  ["ol", Kind.list, { ...BLOCK, listStyle: "decimal" }],
  ["dir", Kind.other, BLOCK],
  ["li", Kind.item, BLOCK],
  ["dt dd", Kind.term, BLOCK],
  ["b strong", Kind.other, { formatOn: Hint.bold }],
  ["i em cite dfn var", Kind.other, { formatOn: Hint.italic }],
  ["u ins", Kind.other, { formatOn: Hint.underlined }],
  ["code kbd samp tt", Kind.other, { formatOn: Format.monospace }],
  ["sup", Kind.other, { formatOn: Format.superscript, formatOff: Format.subscript }],
  ["sub", Kind.other, { formatOn: Format.subscript, formatOff: Format.superscript }],
  ["small", Kind.other, { scale: 5 / 6 }],
  ["big", Kind.other, { scale: 6 / 5 }],
  ["button label", Kind.other, { layoutOn: Layout.spaceBefore | Layout.spaceAfter }],
  ["datalist rp template", Kind.other, { formatOn: Format.removed }],
  ["iframe ix:header noembed script style title", Kind.unshown, {}],
  ["textarea xmp", Kind.literal, { ...BLOCK, formatOn: PREFORMATTED }],
  ...HEADING_SCALES.map((scale, rank) => {
    const style = { ...BLOCK, scale, formatOn: Hint.heading | Hint.bold | (rank + 1), formatOff: HEADING_LEVEL };
    return [`h${rank + 1}`, Kind.heading, style] as const;
  }),
];

const DEFAULT_BY_NAME = new Map(
  DEFAULTS.flatMap(([names, kind, parts]) => names.split(" ").map((name) => [name, { kind, parts }] as const)),
);

/** A name as a number, in any letter case, so that looking it up needs no string. */
function hashName(text: string, start: number, end: number): number {
  let hash = 0;
  for (let i = start; i < end; i++) hash = (Math.imul(hash, 131) + (text.charCodeAt(i) | 0x20)) & 0x3fffffff;
  return hash;
}

/** The tags of one document. */
export class Tags {
  private readonly byHash = new Map<number, Tag>();
  private readonly families: Family[] = Object.values(Kind).map(() => ({ depth: 0 }));
  private readonly unknown: Partial<Style>;

  /** In XML each element holds a value of its own; in HTML an unknown one is inline. */
  constructor(isXml: boolean) {
    this.unknown = isXml ? BLOCK : {};
  }

  named(name: string): Tag {
    const hash = hashName(name, 0, name.length);
    return this.byHash.get(hash) ?? this.add(hash, name.toLowerCase());
  }

  /** The tag whose name stands between two positions, if it has been seen before. */
  knownAt(text: string, start: number, end: number): Tag | undefined {
    return end - start > LONGEST_NAME ? undefined : this.byHash.get(hashName(text, start, end));
  }

  /** The depth of the innermost open element of a kind, or 0. */
  depthOf(kind: number): number {
    return this.families[kind].depth;
  }

  private add(hash: number, name: string): Tag {
    const { kind, parts } = DEFAULT_BY_NAME.get(name) ?? { kind: Kind.other, parts: this.unknown };
    const family = kind === Kind.other ? { depth: 0 } : this.families[kind];
    const tag = { name, kind, style: createStyle(parts), isVoid: VOID.has(name), family };
    this.byHash.set(hash, tag);
    return tag;
  }
}
