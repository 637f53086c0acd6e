import type { StartTag } from "./start-tag.ts";

const MOST_TAGS = 20_000;
const SLOTS = 4096;
const SAMPLES = 8;

interface Known {
  source: string;
  startTag: StartTag;
}

/** Start tags by their source text. */
export class KnownTags {
  private readonly all = new Map<string, Known>();
  /** Comparing a long tag with a good guess is far cheaper than hashing all of it. */
  private guesses: (Known | undefined)[] = [];

  get(text: string, start: number, end: number): StartTag | undefined {
    const source = text.slice(start, end);
    const slot = slotOf(text, start, end);
    let known = this.guesses[slot];
    if (known?.source !== source) {
      known = this.all.get(source);
      if (known) this.guesses[slot] = known;
    }
    return known?.startTag;
  }

  add(source: string, startTag: StartTag): void {
    if (this.all.size >= MOST_TAGS) this.clear();
    if (this.all.size === 0) this.guesses = new Array(SLOTS);
    this.all.set(source, { source, startTag });
  }

  clear(): void {
    this.all.clear();
    this.guesses = [];
  }
}

function slotOf(text: string, start: number, end: number): number {
  const step = Math.ceil((end - start) / SAMPLES);
  let hash = end - start;
  for (let position = end - 2; position > start; position -= step) hash = (hash * 31 + text.charCodeAt(position)) | 0;
  return hash & (SLOTS - 1);
}
