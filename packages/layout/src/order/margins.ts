import { type Box, boxHeight, overlapX } from "@pagewise/core";
import { map } from "../arrays.ts";
import type { Layout } from "./columns.ts";
import { bandsOf, type Slice, unitsIn } from "./slices.ts";
import type { Unit } from "./units.ts";

/** Running heads lie within this share of the page's height from its edge, and are at most this many em high. */
const MARGIN = 0.13;
const TALLEST_HEAD = 2.5;
/** They stand at least this many em off the body. */
const HEAD_GAP = 1;
/** A footnote's size is at most this share of that of the paragraph above it. */
const NOTE_SIZE = 0.93;
/** Footnotes end within this many em of the foot of the text. */
const NOTE_LIFT = 2;
const NOTE_MARK = /^(?:[*∗†‡§¶¹²³⁴-⁹]|\d{1,3}\s?\p{Lu})/u;

/** Parts the page into head, body and foot, so that a running head is not taken for the top of a column. */
export function splitMargins(units: readonly Unit[], page: Box, { em, options }: Layout): Unit[][] {
  const bands = bandsOf(units);
  const reach = MARGIN * boxHeight(page);
  const isInBody = (unit: Unit | undefined): boolean =>
    unit !== undefined && unit.box[3] > page[1] + reach && unit.box[1] < page[3] - reach;
  const isMargin = (band: Slice, gap: number): boolean => {
    if (boxHeight(band.box) > TALLEST_HEAD * em || gap < HEAD_GAP * em) return false;
    // A heading or a last line is written in the midst of the body.
    return (
      gap > options.sectionGap * em ||
      !band.units.some(({ index }) => isInBody(units[index - 1]) && isInBody(units[index + 1]))
    );
  };
  let start = 0;
  for (let i = 0; i + 1 < bands.length && bands[i].box[3] < page[1] + reach; i++) {
    if (isMargin(bands[i], bands[i + 1].box[1] - bands[i].box[3])) start = i + 1;
    else if (start < i) break;
  }
  let end = bands.length;
  for (let i = end - 1; i > start && bands[i].box[1] > page[3] - reach; i--) {
    if (isMargin(bands[i], bands[i].box[1] - bands[i - 1].box[3])) end = i;
    else if (end > i + 1) break;
  }
  return map([bands.slice(0, start), bands.slice(start, end), bands.slice(end)], unitsIn);
}

/** Moves the notes at the foot of a column behind the columns that follow, so that the text reads on. */
export function withFootnotesLast(body: readonly Unit[], { em }: Layout): Unit[] {
  const bottom = body.reduce((lowest, { box }) => Math.max(lowest, box[3]), Number.NEGATIVE_INFINITY);
  const text: Unit[] = [];
  const notes: Unit[] = [];
  let noteStart = -1;
  body.forEach((unit, i) => {
    const next: Unit | undefined = body[i + 1];
    if (noteStart >= 0 && NOTE_SIZE * unit.size > text[noteStart].size) noteStart = -1;
    else if (noteStart < 0 && i > 0 && startsNote(unit, body[i - 1])) noteStart = text.length;
    text.push(unit);
    if (next !== undefined && next.box[3] > unit.box[1] && next.box[0] < unit.box[2]) return;
    if (noteStart >= 0 && bottom - unit.box[3] < NOTE_LIFT * em)
      for (const note of text.splice(noteStart)) notes.push(note);
    noteStart = -1;
  });
  return text.concat(notes);
}

function startsNote({ blocks: [block], box, size }: Unit, above: Unit): boolean {
  if (size > NOTE_SIZE * above.size || overlapX(above.box, box) < 0 || above.blocks[0].lines.length < 2) return false;
  const [first, second] = block.lines[0].spans;
  return block.role === undefined && (first.superscript || NOTE_MARK.test(first.text + (second?.text ?? "")));
}
