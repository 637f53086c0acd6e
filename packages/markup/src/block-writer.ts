import { type Block, type Font, type Line, NO_BOX, type Span } from "@pagewise/core";

/** What the text of one span has in common. */
export type Look = Pick<Span, "font" | "url" | "superscript" | "subscript">;

const ITALIC_FLAG = 64;
const FIXED_PITCH_FLAG = 1;

export function markupFont(size: number, bold: boolean, italic: boolean, monospace: boolean): Font {
  const flags = (italic ? ITALIC_FLAG : 0) | (monospace ? FIXED_PITCH_FLAG : 0);
  return { name: "", size, weight: bold ? 700 : 400, flags, bold, italic, monospace };
}

/** Builds blocks from text in order. A block or line comes to be with its first text, so none is empty. */
export class BlockWriter {
  private readonly blocks: Block[] = [];
  private block: Block | undefined;
  private line: Line | undefined;
  private span: Span | undefined;
  private characters = 0;

  get isInBlock(): boolean {
    return this.block !== undefined;
  }

  /** Adds text that came from `start` to `end`, and gives the block that holds it. */
  write(text: string, look: Look, start: number, end: number): Block {
    if (!this.block) {
      this.block = { bbox: NO_BOX, lines: [], start, end };
      this.blocks.push(this.block);
    }
    if (!this.span || !looksAlike(this.span, look)) this.span = this.addSpan(this.block, look, start);
    this.append(text);
    this.block.end = end;
    (this.line as Line).end = end;
    this.span.end = end;
    return this.block;
  }

  /** Adds text to the last span of the line, if a line is open. */
  append(text: string): void {
    if (!this.span) return;
    this.span.text += text;
    this.characters += countCodePoints(text);
    this.span.charEndIdx = this.characters - 1;
  }

  endLine(): void {
    this.append("\n");
    this.line = undefined;
    this.span = undefined;
  }

  endBlock(): void {
    this.endLine();
    this.block = undefined;
  }

  finish(): Block[] {
    this.endBlock();
    return this.blocks;
  }

  private addSpan(block: Block, { font, url, superscript, subscript }: Look, start: number): Span {
    const span: Span = {
      text: "",
      bbox: NO_BOX,
      rotation: 0,
      charStartIdx: this.characters,
      charEndIdx: this.characters,
      font,
      url,
      superscript,
      subscript,
      start,
      end: start,
    };
    // Array literals are sized exactly, where a first push makes room for sixteen more.
    if (this.line) this.line.spans.push(span);
    else {
      this.line = { bbox: NO_BOX, spans: [span], start, end: start };
      if (block.lines.length === 0) block.lines = [this.line];
      else block.lines.push(this.line);
    }
    return span;
  }
}

function looksAlike(a: Look, b: Look): boolean {
  return a.font === b.font && a.url === b.url && a.superscript === b.superscript && a.subscript === b.subscript;
}

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

function countCodePoints(text: string): number {
  return text.length === 1 ? 1 : text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
}
