import { Hint } from "@pagewise/core";
import { type Flow, Gap } from "./flow.ts";
import { applyStyle, Format, Layout } from "./format.ts";
import { Lists } from "./lists.ts";
import type { StartTag } from "./start-tag.ts";
import { Kind, type Tag, type Tags } from "./tags.ts";

/** A float of at most this many characters is a bullet or number beside what follows it. */
const LONGEST_FLOATING_LABEL = 16;
/** A cell of more lines than this is a column of text, and its last line does not go on in the next cell. */
const MOST_LINES_IN_ROW = 4;
/** How far up the stack a misnested inline end tag is still honoured. */
const DEEPEST_MISNESTING = 16;
/** In points: positioned fragments whose tops differ by less are on one line. */
const SAME_LINE = 1;

interface Open {
  tag: Tag;
  format: number;
  layout: number;
  /** The depth of the next open element of its family further out, or 0. */
  outer: number;
  /** How many lines and runs there were when it opened. */
  lines: number;
  runs: number;
}

/** The stack of open elements. It mends missing and stray end tags, and tells the flow where lines part. */
export class OpenElements {
  /** Of the innermost element. */
  format = 0;
  /** Entries above `depth` are kept for reuse. */
  private readonly stack: Open[] = [];
  private depth = 0;
  private readonly lists = new Lists();
  private readonly flow: Flow;
  private readonly tags: Tags;
  private readonly keepHidden: boolean;
  private linesInLastCell = 0;
  /** The last line that was begun by a positioned fragment. */
  private fragments = { top: Number.NaN, line: 0 };

  constructor(flow: Flow, tags: Tags, keepHidden: boolean) {
    this.flow = flow;
    this.tags = tags;
    this.keepHidden = keepHidden;
    this.addEntry(tags.named("html"));
  }

  /** Closes what a start tag ends without saying so, such as an open `<p>` or `<td>`. */
  private makeWayFor(tag: Tag, position: number): void {
    const { tags } = this;
    const { kind } = tag;
    if (kind === Kind.anchor) this.close(tag, position);
    if (!(tag.style.layoutOn & Layout.block) || kind === Kind.page) return;
    const table = tags.depthOf(Kind.table);
    if (kind === Kind.cell || kind === Kind.row) this.closeWithin(Kind.cell, table, position);
    if (kind === Kind.row || kind === Kind.term) this.closeWithin(kind, table, position);
    else if (kind === Kind.item) this.closeWithin(kind, Math.max(table, tags.depthOf(Kind.list)), position);
    else if (kind === Kind.heading) this.closeWithin(kind, this.depth - 1, position);
    this.closeWithin(Kind.paragraph, table, position);
  }

  open(element: StartTag, position: number): void {
    const { tag, style } = element;
    this.makeWayFor(tag, position);
    let format = applyStyle(this.format, style);
    // A page that hides its whole body means a script to show it. E-books often hide the paper's page numbers.
    if (this.keepHidden || tag.kind === Kind.root || style.formatOn & Hint.pageClass) format &= ~Format.invisible;
    else if (style.layoutOn & Layout.hidden) format |= Format.removed;
    const isShown = !(format & Format.removed);
    const layout = isShown ? this.layoutAmongSiblings(element) : 0;
    if (layout !== 0) this.enter(layout, style.top, position);
    if (tag.kind > Kind.heading && isShown) this.enterKind(element, position);
    for (const value of element.ids) this.flow.ids.push({ value, run: this.flow.runs.count });
    const entry = this.stack[++this.depth] ?? this.addEntry(tag);
    entry.tag = tag;
    entry.format = format;
    entry.layout = layout;
    entry.outer = tag.family.depth;
    entry.lines = this.flow.lines.count;
    entry.runs = this.flow.runs.count;
    tag.family.depth = this.depth;
    this.format = format;
  }

  /** Acts on an end tag; one with no start tag in the same table is ignored. */
  close(tag: Tag, position: number): void {
    // Browsers go on with the body after its end tag.
    if (tag.kind === Kind.root) return;
    const { depth } = tag.family;
    const isBlock = (tag.style.layoutOn & Layout.block) !== 0;
    if (depth === 0 || depth < this.tags.depthOf(Kind.table)) {
      if (this.format & Format.removed) return;
      if (tag.kind === Kind.paragraph) this.flow.part(Gap.block);
      else if (tag.kind === Kind.lineBreak) this.flow.breakLine();
    } else if (depth === this.depth || isBlock || this.stack[depth].format & Format.removed) {
      this.closeFrom(depth, position);
    } else this.closeMisnested(depth, position);
  }

  /** Closes the element at `depth` and all within it. */
  closeFrom(depth: number, position: number): void {
    while (this.depth >= depth) {
      const entry = this.stack[this.depth];
      if (entry.tag.family.depth === this.depth) entry.tag.family.depth = entry.outer;
      this.depth--;
      if (entry.layout !== 0) this.leave(entry, position);
      if (entry.tag.kind >= Kind.table && !(entry.format & Format.removed)) this.leaveKind(entry);
    }
    this.format = this.stack[this.depth].format;
  }

  private addEntry(tag: Tag): Open {
    const entry = { tag, format: 0, layout: 0, outer: 0, lines: 0, runs: 0 };
    this.stack.push(entry);
    return entry;
  }

  private closeWithin(kind: number, scope: number, position: number): void {
    const depth = this.tags.depthOf(kind);
    if (depth > Math.max(0, scope)) this.closeFrom(depth, position);
  }

  /** In `<b><p>one</b> two</p>` the paragraph stays open, and loses only what `<b>` gave it. */
  private closeMisnested(depth: number, position: number): void {
    const { stack } = this;
    const inner = this.depth - depth > DEEPEST_MISNESTING ? [] : stack.slice(depth, this.depth + 1);
    if (!inner.some((entry) => entry.layout & Layout.block)) {
      this.closeFrom(depth, position);
      return;
    }
    const outer = stack[depth - 1].format;
    const given = stack[depth].format ^ outer;
    const own = stack[depth].format & given;
    for (const entry of inner) if ((entry.format & given) === own) entry.format ^= given;
    stack[depth].tag.family.depth = stack[depth].outer;
    this.format = stack[this.depth].format;
  }

  private layoutAmongSiblings({ style, tag }: StartTag): number {
    const layout = style.layoutOn;
    if (tag.kind === Kind.cell) return layout & ~Layout.cell;
    if (this.stack[this.depth].layout & Layout.flexRow) return layout | Layout.cell;
    return layout;
  }

  private enter(layout: number, top: number, position: number): void {
    const { flow } = this;
    if (layout & Layout.breakBefore) flow.addBreak(position, Hint.pageBreak);
    if (layout & Layout.clearsFloats) flow.join(Gap.none);
    if (layout & Layout.block) flow.part(Gap.block);
    else if (layout & (Layout.spaceBefore | Layout.absolute | Layout.cell)) flow.part(Gap.space);
    if (layout & Layout.absolute && !Number.isNaN(top)) this.placeFragment(top);
  }

  /** Pages converted from PDF place each piece of a line by itself. */
  private placeFragment(top: number): void {
    const { flow } = this;
    const isLevel = Math.abs(top - this.fragments.top) < SAME_LINE;
    if (isLevel && flow.lines.count === this.fragments.line + 1) flow.join(Gap.space);
    else {
      flow.join(Gap.none);
      flow.part(Gap.line);
      this.fragments = { top, line: flow.lines.count };
    }
  }

  private leave(entry: Open, position: number): void {
    const { flow } = this;
    const { layout } = entry;
    if (layout & Layout.block) flow.part(Gap.block);
    else if (layout & (Layout.spaceAfter | Layout.absolute | Layout.cell)) flow.part(Gap.space);
    if (layout & (Layout.floatsLeft | Layout.cell) && layout & Layout.block && this.isLabel(entry))
      flow.join(Gap.space);
    else if (layout & Layout.flexRow) flow.join(Gap.none);
    if (layout & Layout.breakAfter) flow.addBreak(position, Hint.pageBreak);
  }

  private isLabel(entry: Open): boolean {
    const { lines } = this.flow;
    return lines.count === entry.lines + 1 && lines.length.values[entry.lines] <= LONGEST_FLOATING_LABEL;
  }

  private enterKind(element: StartTag, position: number): void {
    const { flow } = this;
    switch (element.tag.kind) {
      case Kind.cell:
        flow.cells.openCell(element.columnSpan, element.rowSpan);
        if (flow.cells.neighbour() >= 0 && this.linesInLastCell <= MOST_LINES_IN_ROW) flow.join(Gap.cell);
        break;
      case Kind.row:
        flow.cells.endRow();
        break;
      case Kind.lineBreak:
        flow.breakLine();
        break;
      case Kind.table:
        flow.cells.openTable();
        break;
      case Kind.rule:
        flow.addBreak(position, Hint.rule);
        break;
      case Kind.anchor:
        if (element.href !== undefined) flow.hrefs.push({ value: element.href, run: flow.runs.count });
        break;
      case Kind.image:
        flow.addPicture();
        break;
      case Kind.list:
        this.lists.openList(element.style.listStyle, element.number);
        break;
      case Kind.item:
        flow.item = this.lists.nextItem(element.style.listStyle, element.number);
        break;
    }
  }

  private leaveKind(entry: Open): void {
    const { flow } = this;
    switch (entry.tag.kind) {
      case Kind.cell:
        if (flow.runs.count > entry.runs) this.linesInLastCell = flow.lines.count - entry.lines;
        flow.cells.closeCell();
        flow.join(Gap.none);
        break;
      case Kind.row:
        flow.cells.endRow();
        break;
      case Kind.table:
        flow.cells.closeTable();
        break;
      case Kind.list:
        this.lists.closeList();
        break;
      case Kind.item:
        flow.item = undefined;
        break;
    }
  }
}
