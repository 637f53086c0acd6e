import {
  type Block,
  isFurniture,
  type ListMarker,
  lineText,
  listMarker,
  mainSpan,
  type Page,
  type PageWriter,
  type ReadOptions,
} from "@pagewise/core";
import { writeCode } from "./code.ts";
import { escapeLineStart } from "./escape.ts";
import { Prose } from "./prose.ts";
import { writeTable } from "./table.ts";

export type MarkdownOptions = Pick<ReadOptions, "keepRunningHeads" | "pageMarkers">;

/** One block of the output, which later blocks of the model may still add to. */
type Part =
  | { kind: "prose"; block: Block; prose: Prose; marker?: ListMarker }
  | { kind: "code"; blocks: Block[] }
  | { kind: "finished"; text: string };

/** A paragraph is found again behind at most this many notes, captions and tables. */
const MOST_INTERRUPTIONS = 16;
const DEEPEST_HEADING = 6;
const LONG_RULE = /^\s*(?:- )?[-=_]{20,}\s*$/;
const UNDERLINE = /^\s*[-=_]{3}[-=_\s]*$/;

/** Writes pages in order. It holds back the end of each, as the next page may go on with a paragraph. */
export class MarkdownWriter implements PageWriter {
  readonly #options: MarkdownOptions;
  readonly #held: Part[] = [];
  /** The marker of the current page, until it has a place. */
  #pageMarker = "";
  /** Where the text of each open list item starts. */
  #indents: string[] = [];
  /** The part written last. */
  #last: Part | undefined;
  #nextPosition = 0;

  constructor(options: MarkdownOptions = {}) {
    this.#options = options;
  }

  page(page: Page): string {
    const earlier = page.page === this.#nextPosition ? "" : this.#release(0);
    this.#nextPosition = page.page + 1;
    if (this.#options.pageMarkers) this.#pageMarker = pageMarker(page);
    for (const block of page.blocks) {
      if (block.lines.length > 0 && (this.#options.keepRunningHeads || !isFurniture(block))) this.#add(block);
    }
    this.#placePageMarker();
    return earlier + this.#release(MOST_INTERRUPTIONS);
  }

  end(): string {
    return this.#release(0) + (this.#last ? "\n" : "");
  }

  #add(block: Block): void {
    const paragraph = block.continues && block.role === undefined ? this.#interrupted(block) : undefined;
    if (paragraph) {
      paragraph.add(block, 0, this.#pageMarker);
      this.#pageMarker = "";
      return;
    }
    this.#placePageMarker();
    const last = this.#held.at(-1);
    if (block.table) this.#held.push({ kind: "finished", text: writeTable(block.table) });
    else if (isRule(block)) this.#held.push({ kind: "finished", text: "---" });
    else if (block.role !== "code") this.#held.push(prosePart(block));
    else if (last?.kind === "code") last.blocks.push(block);
    else this.#held.push({ kind: "code", blocks: [block] });
  }

  /** The latest paragraph in the block's type. With page markers no text may move, or it would be cited wrongly. */
  #interrupted(block: Block): Prose | undefined {
    const { size } = mainSpan(block.lines[0]).font;
    const part = this.#held
      .slice(this.#pageMarker ? -1 : -MOST_INTERRUPTIONS)
      .findLast((held) => held.kind === "prose" && (held.block.role === "heading" || isTextOfSize(held.block, size)));
    return part?.kind === "prose" && part.block.role !== "heading" ? part.prose : undefined;
  }

  #placePageMarker(): void {
    if (this.#pageMarker) this.#held.push({ kind: "finished", text: this.#pageMarker });
    this.#pageMarker = "";
  }

  #release(keep: number): string {
    let output = "";
    for (const part of this.#held.splice(0, Math.max(0, this.#held.length - keep))) {
      const text = this.#write(part);
      if (text === "") continue;
      // Only a list that starts at 1 may follow its parent's text directly.
      const isTight = isItem(part) && this.#last !== undefined && isItem(this.#last) && !/^ +(?!1\D)\d/.test(text);
      if (this.#last) output += isTight ? "\n" : "\n\n";
      output += text;
      this.#last = part;
    }
    return output;
  }

  #write(part: Part): string {
    if (part.kind === "prose" && part.block.role === "listItem") {
      return this.#writeItem(part.prose, part.block.level ?? 1, part.marker);
    }
    if (part.kind === "prose" && part.block.role !== "heading")
      return this.#writeParagraph(part.prose, part.block.level ?? 0);
    const text =
      part.kind === "finished" ? part.text : part.kind === "code" ? writeCode(part.blocks) : writeHeading(part);
    if (text !== "") this.#indents = [];
    return text;
  }

  #writeParagraph(prose: Prose, level: number): string {
    this.#indents = this.#indents.slice(0, level);
    const indent = this.#indents.at(-1) ?? "";
    const text = prose.write(indent);
    return text && indent + text;
  }

  #writeItem(prose: Prose, level: number, marker: ListMarker | undefined): string {
    const outer = this.#indents.slice(0, level - 1);
    const opening = `${outer.at(-1) ?? ""}${marker?.kind === "number" ? marker.text : "-"} `;
    const indent = " ".repeat(opening.length);
    const text = prose.write(indent);
    // The number of an empty item, as in a blank form, is all the text that it has.
    if (text === "") return marker?.kind === "number" ? escapeLineStart(marker.text) : "";
    this.#indents = [...outer, indent];
    return opening + text;
  }
}

function prosePart(block: Block): Part {
  const marker = block.role === "listItem" ? listMarker(block.lines[0]) : undefined;
  const prose = new Prose(block.role === "heading");
  // Markdown has no lettered lists, so "(a)" stays in the text, where references to it can find it.
  prose.add(withoutUnderline(block), marker && marker.kind !== "label" ? marker.end : 0);
  return { kind: "prose", block, prose, marker };
}

function isRule({ role, lines }: Block): boolean {
  return (
    role === undefined && lines.length === 1 && lines[0].spans.length === 1 && LONG_RULE.test(lines[0].spans[0].text)
  );
}

/** Plain text underlines a heading with a line of dashes. */
function withoutUnderline(block: Block): Block {
  const { role, lines } = block;
  const isUnderlined = role === "heading" && lines.length > 1 && UNDERLINE.test(lineText(lines[lines.length - 1]));
  return isUnderlined ? { ...block, lines: lines.slice(0, -1) } : block;
}

function isItem(part: Part): boolean {
  return part.kind === "prose" && part.block.role === "listItem";
}

function writeHeading({ block, prose }: { block: Block; prose: Prose }): string {
  const text = prose.write();
  if (text === "") return text;
  return `${"#".repeat(Math.min(block.level ?? 1, DEEPEST_HEADING))} ${text.replace(/(?<= )#(?=#*$)/, "\\#")}`;
}

function isTextOfSize({ lines, role }: Block, size: number): boolean {
  return !isFurniture({ role }) && Math.abs(mainSpan(lines[lines.length - 1]).font.size - size) <= size / 20;
}

function pageMarker({ label, page }: Page): string {
  const safe = label?.replace(/[^\p{L}\p{N}. ]+/gu, "-");
  return safe ? `<!-- page ${safe} -->` : `<!-- unnumbered page at position ${page} -->`;
}
