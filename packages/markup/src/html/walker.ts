import { Hint } from "@pagewise/core";
import type { TokenizerCallbacks } from "htmlparser2";
import { Element, type LinkSink } from "./element.ts";
import { Flow } from "./flow.ts";
import { Format, Layout } from "./format.ts";
import { OpenElements } from "./open-elements.ts";
import { StyleSheet } from "./style-sheet.ts";
import { Kind, Tags } from "./tags.ts";
import { SkippingTokenizer } from "./tokenizer.ts";

export interface WalkOptions {
  isXml: boolean;
  /** Also the text that CSS or the `hidden` attribute hides. */
  keepHidden: boolean;
}

const UNSEEN = Format.removed | Format.invisible;
const GREATER_THAN = 0x3e;
/** Some filing software marks page breaks in no other way. */
const PAGE_BREAK_COMMENT = /\s*PAGE ?BREAK\s*-->/iy;

/** The one pass over the markup between two positions of a text. */
export function walkHtml(text: string, from: number, to: number, options: WalkOptions): Flow {
  return new Walker(text.slice(0, to), options).walk(from);
}

class Walker implements TokenizerCallbacks, LinkSink {
  private readonly text: string;
  private readonly options: WalkOptions;
  private readonly flow: Flow;
  private readonly tags: Tags;
  private readonly sheet = new StyleSheet();
  private readonly elements: OpenElements;
  private readonly element: Element;
  private readonly tokenizer: SkippingTokenizer;
  private canSkipHeaders = true;

  constructor(text: string, options: WalkOptions) {
    this.text = text;
    this.options = options;
    this.flow = new Flow(text);
    this.tags = new Tags(options.isXml);
    const root = this.tags.at("html", 0, 4);
    this.elements = new OpenElements(this.flow, this.tags, root);
    this.element = new Element(text, this.sheet, this, root);
    this.tokenizer = new SkippingTokenizer(text, this);
  }

  walk(from: number): Flow {
    this.tokenizer.run(from);
    this.elements.closeFrom(1, this.text.length);
    return this.flow;
  }

  ontext(start: number, end: number): void {
    const { format } = this.elements;
    // The tokenizer reports the rest of a tag that the file's end cuts off as text from -1.
    if (start < 0) return;
    if (!(format & UNSEEN)) this.flow.addText(start, end, format);
    else if (this.tags.depthOf(Kind.style) > 0) this.sheet.add(this.text.slice(start, end));
  }

  onopentagname(start: number, end: number): void {
    const tag = this.tags.at(this.text, start, end);
    this.elements.makeWayFor(tag, start - 1);
    this.element.begin(tag, start - 1, this.elements.format);
  }

  onattribname(start: number, end: number): void {
    this.element.readName(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.element.readValue(start, end);
  }

  onopentagend(end: number): void {
    const { tag } = this.element;
    this.open(end + 1, tag.isVoid);
    if (tag.kind === Kind.page) this.tokenizer.skipTo(this.flow.afterSheetCount(end + 1));
    else if (tag.kind === Kind.xbrlHeader && this.canSkipHeaders) this.skipHeader(end);
  }

  onselfclosingtag(end: number): void {
    this.open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    const tag = this.tags.at(this.text, start, end);
    // Browsers go on with the body after its end tag.
    if (tag.kind === Kind.root) return;
    const isWhole = this.text.charCodeAt(end) === GREATER_THAN;
    this.elements.close(tag, isWhole ? end + 1 : this.text.indexOf(">", end) + 1 || this.text.length);
    if (tag.kind === Kind.lineBreak && !(this.elements.format & Format.removed)) this.flow.breakLine();
  }

  oncomment(start: number): void {
    PAGE_BREAK_COMMENT.lastIndex = start;
    if (this.elements.format & Format.removed || !PAGE_BREAK_COMMENT.test(this.text)) return;
    this.flow.addBreak(this.text.lastIndexOf("<", start), Hint.pageBreak);
  }

  oncdata(start: number, end: number, endOffset: number): void {
    if (this.options.isXml) this.ontext(start, end - endOffset);
  }

  onattribend(): void {}
  onattribentity(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  addId(start: number, end: number): void {
    this.flow.ids.add(start, end, this.flow.runs.count);
  }

  addHref(start: number, end: number): void {
    this.flow.hrefs.add(start, end, this.flow.runs.count);
  }

  private open(end: number, isEmpty: boolean): void {
    const { element, elements } = this;
    const { tag } = element;
    element.finish();
    // A page that hides its whole body means a script to show it.
    if (this.options.keepHidden || tag.kind === Kind.root) element.format &= ~Format.invisible;
    else if (element.layout & Layout.hidden) element.format |= Format.removed;
    elements.open(element);
    if (isEmpty) elements.closeFrom(tag.family.depth, end);
  }

  /** Inline XBRL's header is all hidden, and may be a third of the file. */
  private skipHeader(from: number): void {
    const endTag = /<\/ix:header[\s>]/gi;
    endTag.lastIndex = from;
    const found = endTag.exec(this.text);
    if (found) this.tokenizer.skipTo(found.index);
    else this.canSkipHeaders = false;
  }
}
