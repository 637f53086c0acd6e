import { Hint, SHEET_COUNT } from "@pagewise/core";
import { Flow } from "./flow.ts";
import { Format } from "./format.ts";
import { KnownTags } from "./known-tags.ts";
import { OpenElements } from "./open-elements.ts";
import { markAnchoredPageNumbers } from "./page-anchors.ts";
import { readStartTag, type StartTag } from "./start-tag.ts";
import { StyleSheet } from "./style-sheet.ts";
import { Kind, type Tag, Tags } from "./tags.ts";
import { type Token, TokenReader } from "./token-reader.ts";

export interface WalkOptions {
  isXml: boolean;
  /** Also the text that CSS or the `hidden` attribute hides. */
  keepHidden: boolean;
}

const SLASH = 0x2f;
/** Room for `/font>`. */
const SHORT_NAME = 6;
const COLON = 0x3a;
const UNSEEN = Format.removed | Format.invisible;
/** Longer tags, such as those of embedded pictures, do not repeat. */
const LONGEST_KNOWN_TAG = 2048;
/** Some filing software marks page breaks in no other way. */
const PAGE_BREAK_COMMENT = /<!--\s*PAGE ?BREAK\s*-->/iy;
const AFTER_PAGE_TAG = new RegExp(SHEET_COUNT, "y");
/** The wrapper of an inline XBRL fact, whose many attributes have no bearing on the page. */
const FACT_TAG = /<ix:non(?:Fraction|Numeric)(?:\s+[\w:]+="[^"]*"){1,32}\s*>/y;
const CDATA_OPENING = "<![CDATA[";
const CDATA_CLOSING = "]]>";

/** `text.indexOf`, but the first `near` places are looked at in line, which is quicker than its call. */
function nextIndexOf(text: string, character: string, from: number, near: number): number {
  const code = character.charCodeAt(0);
  const end = Math.min(from + near, text.length);
  for (let at = from; at < end; at++) if (text.charCodeAt(at) === code) return at;
  return text.indexOf(character, end);
}

/** The one pass over the markup between two positions of a text. */
export function walkHtml(text: string, from: number, to: number, options: WalkOptions): Flow {
  return new Walker(text.slice(0, to), options).walk(from);
}

/** Generated HTML repeats a few hundred tags to the letter, so each goes through the tokenizer only once. */
class Walker {
  private readonly text: string;
  private readonly isXml: boolean;
  private readonly flow: Flow;
  private readonly tags: Tags;
  private readonly elements: OpenElements;
  private readonly tokens: TokenReader;
  private readonly sheet = new StyleSheet();
  private readonly known = new KnownTags();
  private readonly facts: readonly [fraction: StartTag, other: StartTag];
  /** The tags of which no end tag is left in the text. */
  private readonly neverClosed = new Set<Tag>();
  /** The position after the first `>` ahead. */
  private tagEnd = 0;

  constructor(text: string, options: WalkOptions) {
    this.text = text;
    this.isXml = options.isXml;
    this.flow = new Flow(text);
    this.tags = new Tags(options.isXml);
    this.elements = new OpenElements(this.flow, this.tags, options.keepHidden);
    this.tokens = new TokenReader(text);
    const bare = (name: string): StartTag => readStartTag(this.tags.named(name), new Map(), false, this.sheet);
    this.facts = [bare("ix:nonFraction"), bare("ix:nonNumeric")];
  }

  walk(from: number): Flow {
    const { text } = this;
    for (let position = from; position < text.length; ) {
      const start = nextIndexOf(text, "<", position, 1);
      if (start !== position) this.addText(position, start < 0 ? text.length : start);
      position = start < 0 ? text.length : this.readMarkup(start);
    }
    this.elements.closeFrom(1, text.length);
    markAnchoredPageNumbers(this.flow);
    return this.flow;
  }

  private addText(start: number, end: number): void {
    const { format } = this.elements;
    if (!(format & UNSEEN)) this.flow.addText(start, end, format);
  }

  /** Acts on what begins with the `<` at `start`, and gives the position after it. */
  private readMarkup(start: number): number {
    const { text } = this;
    if (this.tagEnd <= start)
      this.tagEnd =
        nextIndexOf(text, ">", start + 1, text.charCodeAt(start + 1) === SLASH ? SHORT_NAME : 0) + 1 || text.length + 1;
    const end = this.tagEnd;
    if (end - start > LONGEST_KNOWN_TAG || end > text.length) return this.readToken(this.tokens.read(start));
    if (text.charCodeAt(start + 1) === SLASH) {
      const tag = this.tags.knownAt(text, start + 2, end - 1);
      return tag ? this.close(tag, end) : this.readToken(this.tokens.read(start));
    }
    if (text.charCodeAt(start + 3) === COLON && this.matchesAt(FACT_TAG, start)) {
      return this.open(this.facts[text[start + "<ix:non".length] === "F" ? 0 : 1], start, FACT_TAG.lastIndex);
    }
    const known = this.known.get(text, start, end);
    return known ? this.open(known, start, end) : this.readToken(this.tokens.read(start));
  }

  private readToken(token: Token): number {
    const { start, end } = token;
    if (token.type === "end") return this.close(this.tags.named(token.name), end);
    if (token.type === "start") {
      const startTag = readStartTag(this.tags.named(token.name), token.attributes, token.selfCloses, this.sheet);
      if (startTag.ids.length === 0) this.known.add(this.text.slice(start, end), startTag);
      return this.open(startTag, start, end);
    }
    if (token.type === "text") this.addText(start, end);
    else if (this.isXml && this.text.startsWith(CDATA_OPENING, start)) {
      this.addText(start + CDATA_OPENING.length, end - CDATA_CLOSING.length);
    } else if (!(this.elements.format & Format.removed) && this.matchesAt(PAGE_BREAK_COMMENT, start)) {
      this.flow.addBreak(start, Hint.pageBreak);
    }
    return end;
  }

  private open(startTag: StartTag, start: number, end: number): number {
    const { tag, isEmpty } = startTag;
    if (tag.kind === Kind.unshown && !isEmpty) return this.skipContent(tag, end);
    this.elements.open(startTag, start);
    if (isEmpty) this.elements.closeFrom(tag.family.depth, end);
    else if (tag.kind === Kind.literal) return this.addLiteral(tag, end);
    return tag.kind === Kind.page && this.matchesAt(AFTER_PAGE_TAG, end) ? AFTER_PAGE_TAG.lastIndex : end;
  }

  private close(tag: Tag, end: number): number {
    this.elements.close(tag, end);
    return end;
  }

  /** Passes a script, a style sheet or inline XBRL's header, which may be a third of the file. */
  private skipContent(tag: Tag, from: number): number {
    const end = this.contentEnd(tag, from);
    if (tag.name === "style") {
      this.sheet.add(this.text.slice(from, end));
      this.known.clear();
    }
    return end;
  }

  private addLiteral(tag: Tag, from: number): number {
    const end = this.contentEnd(tag, from);
    this.addText(from, end);
    return end;
  }

  /** Where an element's end tag begins. Without one, code runs to the file's end, and any other element is empty. */
  private contentEnd(tag: Tag, from: number): number {
    if (this.neverClosed.has(tag)) return from;
    const endTag = new RegExp(`</${tag.name}[\\s/>]`, "gi");
    endTag.lastIndex = from;
    const found = endTag.exec(this.text);
    if (found) return found.index;
    this.neverClosed.add(tag);
    return tag.name === "script" || tag.name === "style" ? this.text.length : from;
  }

  private matchesAt(sticky: RegExp, position: number): boolean {
    sticky.lastIndex = position;
    return sticky.test(this.text);
  }
}
