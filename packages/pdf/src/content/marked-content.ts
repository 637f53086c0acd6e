import type { Tag, TagRun } from "@pagewise/core";
import { cleanText } from "../fonts/clean-text.ts";
import { replaceText } from "./actual-text.ts";
import type { TextPainter } from "./text-painter.ts";

/** What a marked-content sequence does to the text within it. */
export interface Mark {
  hides: boolean;
  actualText: string | undefined;
  tag: Tag | undefined;
}

interface OpenMark extends Mark {
  depth: number;
  glyphCount: number;
  unmappedCount: number;
  outerTag: Tag | undefined;
}

/** Sequences past this depth are only counted. Files that get there never end them. */
const MAX_OPEN = 65_536;

/** The marked-content sequences that are open on a page. */
export class MarkedContent {
  depth = 0;
  /** How many of them are hidden layers. */
  hidden = 0;
  readonly tagRuns: TagRun[] = [];
  private tag: Tag | undefined = undefined;
  private replacing = 0;
  private readonly open: OpenMark[] = [];
  private readonly painter: TextPainter;

  constructor(painter: TextPainter) {
    this.painter = painter;
  }

  /** Most sequences have no effect, and are only counted. */
  begin(mark: Mark | undefined): void {
    this.depth++;
    if (!mark || this.open.length >= MAX_OPEN) return;
    const { glyphs, unmappedCount } = this.painter;
    const { hides, actualText, tag } = mark;
    const { depth, tag: outerTag } = this;
    this.open.push({ hides, actualText, tag, depth, glyphCount: glyphs.count, unmappedCount, outerTag });
    if (hides) this.hidden++;
    if (tag) this.setTag(tag);
    if (actualText !== undefined) this.replacing++;
  }

  endTo(depth: number): void {
    const { open } = this;
    this.depth = depth;
    while (open.length > 0 && open[open.length - 1].depth > depth) this.close(open.pop() as OpenMark);
  }

  private close(mark: OpenMark): void {
    const { painter } = this;
    if (mark.hides) this.hidden--;
    if (mark.actualText !== undefined && --this.replacing === 0) {
      painter.reserve(mark.actualText.length);
      replaceText(painter.glyphs, mark.glyphCount, cleanText(mark.actualText));
      painter.unmappedCount = mark.unmappedCount;
    }
    if (mark.tag) this.setTag(mark.outerTag);
  }

  private setTag(tag: Tag | undefined): void {
    // Glyphs that are about to be replaced have no lasting positions for a run to start at.
    if (this.replacing > 0) return;
    const { tagRuns } = this;
    const start = this.painter.glyphs.count;
    this.tag = tag;
    if (tagRuns.at(-1)?.start === start) tagRuns.pop();
    if (tagRuns.at(-1)?.tag !== tag) tagRuns.push({ start, tag });
  }
}
