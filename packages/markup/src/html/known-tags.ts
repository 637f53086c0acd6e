import type { StartTag } from "./start-tag.ts";

const MOST_TAGS = 20_000;
const SLOTS = 2048;
const SAMPLES = 8;

interface Known {
  source: string;
  startTag: StartTag;
}

/** Start tags by their source text. */
export class KnownTags {
  private readonly all = new Map<string, Known>();
  /** Comparing a long tag with a good guess is far cheaper than hashing all of it. */
  private readonly guesses: (Known | undefined)[] = new Array(SLOTS).fill(undefined);

  get(text: string, start: number, end: number): StartTag | undefined {
    const source = text.slice(start, end);
    const slot = slotOf(text, start, end);
    const { guesses } = this;
    const guess = guesses[slot];
    if (guess?.source === source) return guess.startTag;
    // Tags that differ only in a figure share a slot, and often take turns.
    const second = guesses[slot + 1];
    const known = second?.source === source ? second : this.all.get(source);
    if (!known) return undefined;
    guesses[slot + 1] = guess;
    guesses[slot] = known;
    return known.startTag;
  }

  add(source: string, startTag: StartTag): void {
    if (this.all.size >= MOST_TAGS) this.clear();
    this.all.set(source, { source, startTag });
  }

  clear(): void {
    if (this.all.size > 0) this.guesses.fill(undefined);
    this.all.clear();
  }
}

function slotOf(text: string, start: number, end: number): number {
  const step = Math.ceil((end - start) / SAMPLES);
  let hash = end - start;
  for (let position = end - 2; position > start; position -= step) hash = (hash * 31 + text.charCodeAt(position)) | 0;
  return hash & (SLOTS - 2);
}
