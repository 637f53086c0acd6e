import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** The private members that we reach into, which is why htmlparser2's version is pinned. */
interface Internals {
  index: number;
  fastForwardTo(code: number): boolean;
  write(chunk: string): void;
  end(): void;
}

type InternalsClass = new (...parameters: ConstructorParameters<typeof Tokenizer>) => Internals;
const OpenTokenizer: InternalsClass = Tokenizer as unknown as InternalsClass;

/** htmlparser2's tokenizer over one whole text, crossing attribute values and text by native search. */
export class SkippingTokenizer extends OpenTokenizer {
  private readonly text: string;

  constructor(text: string, callbacks: TokenizerCallbacks) {
    super({ decodeEntities: false, recognizeSelfClosing: true }, callbacks);
    this.text = text;
  }

  run(from: number): void {
    Object.assign(this, { index: from, sectionStart: from });
    this.write(this.text);
    this.end();
  }

  /** From `onopentagend`: goes on at `position` rather than after the tag. */
  skipTo(position: number): void {
    this.index = position - 1;
  }

  override fastForwardTo(code: number): boolean {
    const found = this.text.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.text.length - 1 : found;
    return found >= 0;
  }
}
