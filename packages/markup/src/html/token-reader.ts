import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Attributes } from "./start-tag.ts";

/** One piece of markup. Its `start` and `end` are positions in the whole text. */
export type Token = { start: number; end: number } & (
  | { type: "start"; name: string; attributes: Attributes; selfCloses: boolean }
  | { type: "end"; name: string }
  | { type: "text" }
  /** Comments, declarations and processing instructions, and a tag that the file's end cuts off. */
  | { type: "other" }
);

/** Has htmlparser2's tokenizer read one token at a time, from any position of a text. */
export class TokenReader implements TokenizerCallbacks {
  private readonly text: string;
  private readonly tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, this);
  /** The text from `origin` on, in which the tokenizer counts. */
  private rest = "";
  private origin = 0;
  private token: Token | undefined;
  private tagStart = 0;
  private name = "";
  private attribute = "";
  private attributes = new Map<string, string>();

  constructor(text: string) {
    this.text = text;
  }

  read(position: number): Token {
    this.origin = position;
    this.rest = this.text.slice(position);
    this.token = undefined;
    this.tokenizer.reset();
    this.tokenizer.write(this.rest);
    return this.token ?? { type: "other", start: position, end: this.text.length };
  }

  onopentagname(start: number, end: number): void {
    this.tagStart = this.origin + start - 1;
    this.name = this.rest.slice(start, end);
    this.attributes = new Map();
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.rest.slice(start, end).toLowerCase();
    if (!this.attributes.has(this.attribute)) this.attributes.set(this.attribute, "");
  }

  onattribdata(start: number, end: number): void {
    const earlier = this.attributes.get(this.attribute);
    if (!earlier) this.attributes.set(this.attribute, this.rest.slice(start, end));
  }

  onopentagend(last: number): void {
    this.emitStartTag(last, false);
  }

  onselfclosingtag(last: number): void {
    this.emitStartTag(last, true);
  }

  onclosetag(start: number, end: number): void {
    const tagEnd = this.rest.indexOf(">", end) + 1 || this.rest.length;
    const name = this.rest.slice(start, end);
    this.emit({ start: this.origin + start - 2, end: this.origin + tagEnd, type: "end", name });
  }

  ontext(start: number, end: number): void {
    this.emit({ start: this.origin + start, end: this.origin + end, type: "text" });
  }

  oncomment(_start: number, last: number): void {
    this.emit({ start: this.origin, end: this.origin + last + 1, type: "other" });
  }

  oncdata(start: number, last: number): void {
    this.oncomment(start, last);
  }

  ondeclaration(start: number, last: number): void {
    this.oncomment(start, last);
  }

  onattribend(): void {}
  onattribentity(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  private emitStartTag(last: number, selfCloses: boolean): void {
    const { name, attributes } = this;
    this.emit({ start: this.tagStart, end: this.origin + last + 1, type: "start", name, attributes, selfCloses });
  }

  private emit(token: Token): void {
    this.token = token;
    this.tokenizer.pause();
  }
}
