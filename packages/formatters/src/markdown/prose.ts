import { type Block, type Line, type Span, wordGoesOn } from "@pagewise/core";
import { hardBreaks } from "./breaks.ts";
import { escapeLineStart, linkTarget, withoutControls } from "./escape.ts";
import { type Run, type Style, writeLine } from "./inline.ts";

/** Scripts that put no space between words, and so none between lines. */
const UNSPACED = /[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f]/;
const RAISED_BY_NATURE = /^[\s®™℠©°′*∗†‡]*$/;
const NEEDS_CLEANING = /[^ -~\xa0-\u2027\u202a-\ufefe\uff00-\uffff]| {2}/;

/** Collects the text of a paragraph, heading or list item, which may come in several blocks. */
export class Prose {
  /** A row ends with a hard line break. */
  readonly #rows: Run[][] = [[]];
  readonly #isHeading: boolean;
  #last: Line | undefined;
  /** The hyphen that ends the last line, held back until it is known whether the word goes on. */
  #hyphen: [text: string, style: Style, url: string] | undefined;
  #comment = "";

  constructor(isHeading: boolean) {
    this.#isHeading = isHeading;
  }

  /** Adds a block, less its first `skip` characters. A `comment` goes before its first whole word. */
  add(block: Block, skip = 0, comment = ""): void {
    const showsCode = block.lines.some((line) => line.spans.some(isProportionalText));
    const breaks = this.#isHeading ? undefined : hardBreaks(block.lines);
    let toSkip = skip;
    this.#comment += comment;
    block.lines.forEach((line, i) => {
      if (this.#last) this.#join(this.#last, line, breaks?.has(i) === true);
      for (const span of line.spans) {
        let text = toSkip > 0 ? span.text.slice(toSkip) : span.text;
        if (span === line.spans[0]) text = text.trimStart();
        const style = this.#styleOf(span, showsCode);
        if (span === line.spans[line.spans.length - 1]) {
          text = text.trimEnd();
          if (line.hyphen === "break") this.#hyphen = [text.slice(-1), style, span.url];
        }
        this.#addText(this.#hyphen ? text.slice(0, -1) : text, style, span.url);
        toSkip -= span.text.length;
      }
      this.#last = line;
    });
  }

  /** The Markdown, with `indent` before each line but the first. */
  write(indent = ""): string {
    this.#settleHyphen(true);
    this.#placeComment();
    return this.#rows
      .map((row) => (this.#isHeading ? writeLine(row) : escapeLineStart(writeLine(row))))
      .filter((line) => line !== "")
      .join(`  \n${indent}`);
  }

  get #row(): Run[] {
    return this.#rows[this.#rows.length - 1];
  }

  #join(line: Line, next: Line, breaks: boolean): void {
    const goesOn = wordGoesOn(line, next);
    this.#settleHyphen(!goesOn);
    const run = this.#row.at(-1);
    if (!run || goesOn) return;
    const ending = line.spans[line.spans.length - 1].text.trimEnd().slice(-1);
    if (breaks) {
      this.#placeComment();
      this.#rows.push([]);
    } else if (UNSPACED.test(ending) && UNSPACED.test(next.spans[0].text[0])) this.#placeComment();
    else this.#addText(" ", run.style, "");
  }

  #settleHyphen(keep: boolean): void {
    if (keep && this.#hyphen) this.#append(...this.#hyphen);
    this.#hyphen = undefined;
  }

  #addText(raw: string, style: Style, url: string): void {
    const text = NEEDS_CLEANING.test(raw) ? withoutControls(raw).replace(/ {2,}/g, " ") : raw;
    const space = this.#comment ? text.indexOf(" ") : -1;
    if (space < 0) this.#append(text, style, url);
    else {
      this.#append(text.slice(0, space), style, url);
      this.#placeComment();
      this.#append(text.slice(space), style, url);
    }
  }

  #append(text: string, style: Style, url: string): void {
    const run = this.#row.at(-1);
    const target = url && linkTarget(url);
    if (text === "") return;
    // A space has no style of its own, so that emphasis and links run on across it.
    const joins = run && (text === " " ? run.style !== "comment" : run.style === style && run.target === target);
    if (joins) run.text += text;
    else this.#row.push({ text, style: text === " " ? "" : style, target });
  }

  /** Never at the start of a line, where a comment would turn the rest of the line into HTML. */
  #placeComment(): void {
    if (!this.#comment || !this.#row.some((run) => run.text.trim() !== "")) return;
    this.#row.push({ text: ` ${this.#comment}`, style: "comment", target: "" });
    this.#comment = "";
  }

  #styleOf({ font, superscript, subscript, text }: Span, showsCode: boolean): Style {
    if (superscript && !RAISED_BY_NATURE.test(text)) return "sup";
    if (subscript) return "sub";
    if (this.#isHeading) return "";
    if (font.monospace && showsCode) return "code";
    if (font.bold) return font.italic ? "***" : "**";
    return font.italic ? "*" : "";
  }
}

function isProportionalText({ font, text }: Span): boolean {
  return !font.monospace && text.length > 3;
}
