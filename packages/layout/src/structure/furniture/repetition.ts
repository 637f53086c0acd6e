import { gather, map } from "../../arrays.ts";
import type { RowPrint } from "./row-print.ts";

export interface RunningHeadOptions {
  /** The share of the page's height, at its top and bottom, in which text that repeats is a running head. */
  margin: number;
  /** Further in, up to this share, it must also hold the page number or stand twice as far off the text. */
  reach: number;
  /** The least space between a running head and the text, in em. */
  gap: number;
  /** How far a running head may move from page to page, in em. */
  drift: number;
  /** Text larger than this many em of the body is a title, however often it repeats. */
  largest: number;
  /** How many pages before and after a page it is compared with. */
  window: number;
}

export interface PageEdges {
  page: number;
  /** 0 in markup. */
  height: number;
  bodySize: number;
  /** Top, bottom, then each turned line. */
  sides: RowPrint[][];
}

/** A slide's text may be as large as its title. No running head is this many points high. */
const TITLE_SIZE = 15.5;
/** No page's text starts nearer to its top than this share of its height. */
const TEXT_AREA = 0.065;
/** Among this many nearby pages, one may share a line by chance. */
const MANY_NEIGHBOURS = 6;
const TOP = 0;
const TURNED = 2;

/** For each side of a page, whether each of its rows is furniture. */
export type Verdict = boolean[][];

/** A row, with the rows at its place on nearby pages. */
interface Sighting {
  row: RowPrint;
  side: number;
  edges: PageEdges;
  peers: { row: RowPrint; page: number }[];
  /** How many nearby pages there are. */
  neighbours: number;
}

/** Judges the edge rows of pages, which come in order and may be any part of a document. */
export function findFurniture(pages: readonly PageEdges[], options: RunningHeadOptions): Map<number, Verdict> {
  const sightings = map(pages, (_, at) => sightingsOf(pages, at, options));
  const proven = new Set<RowPrint>();
  for (const side of gather(sightings, (sides) => sides)) {
    for (const { row } of outerRun(side, (each) => repeats(each, options), options)) proven.add(row);
  }
  const verdicts = new Map<number, Verdict>();
  sightings.forEach((sides, at) => {
    const isFurniture = (each: Sighting): boolean => proven.has(each.row) || takesPlace(each, proven, options);
    const verdict = map(sides, (side) =>
      map(outerRun(side, isFurniture, options), (each, depth) => !opensRun(each, depth, options)),
    );
    verdicts.set(pages[at].page, verdict);
  });
  return verdicts;
}

function sightingsOf(pages: readonly PageEdges[], at: number, { window, drift }: RunningHeadOptions): Sighting[][] {
  const edges = pages[at];
  const nearby = pages
    .slice(Math.max(0, at - window), at + window + 1)
    .filter((other) => other !== edges && Math.abs(other.page - edges.page) <= window);
  return map(edges.sides, (rows, side) =>
    map(rows, (row) => {
      const peers: Sighting["peers"] = [];
      for (const { page, sides } of nearby) {
        for (const other of side < TURNED ? sides[side] : gather(sides.slice(TURNED), (turned) => turned)) {
          const isAlike = Math.abs(other.size - row.size) <= row.size / 8;
          if (isAlike && Math.abs(other.distance - row.distance) <= drift * row.size) peers.push({ row: other, page });
        }
      }
      return { row, side, edges, peers, neighbours: nearby.length };
    }),
  );
}

/** The rows from the edge inward that pass the test, as far as the last one that stands off the text. */
function outerRun(side: Sighting[], test: (each: Sighting) => boolean, options: RunningHeadOptions): Sighting[] {
  const failing = side.findIndex((each) => isTitle(each, options) || !test(each));
  const run = failing < 0 ? side : side.slice(0, failing);
  return run.slice(0, run.findLastIndex((each) => standsOff(each, options)) + 1);
}

function standsOff(sighting: Sighting, options: RunningHeadOptions): boolean {
  const { row } = sighting;
  if (row.isNumber && pagesSharing(sighting, "counters") > 0) return true;
  return row.gap >= options.gap * (isInMargin(sighting, options) || row.counters.length > 0 ? 1 : 2);
}

function isTitle(sighting: Sighting, { largest }: RunningHeadOptions): boolean {
  const { row, edges, side } = sighting;
  if (side !== TOP || row.isNumber || edges.height === 0) return false;
  return row.size > largest * edges.bodySize || row.size >= TITLE_SIZE;
}

function isInMargin({ row, edges }: Sighting, { margin }: RunningHeadOptions): boolean {
  return row.distance <= margin * edges.height;
}

function repeats(sighting: Sighting, options: RunningHeadOptions): boolean {
  const { row, edges, neighbours, side } = sighting;
  if (edges.height === 0) return repeatsInFlow(sighting);
  const isPlaced = isInMargin(sighting, options);
  // Further in, two slides that build on each other share their text too.
  const isOneEnough = neighbours < (isPlaced ? MANY_NEIGHBOURS : 2);
  const enough = side >= TURNED ? Math.max(1, neighbours / 2) : isOneEnough ? 1 : 2;
  if (pagesSharing(sighting, "counters") >= (row.isNumber ? 1 : enough)) return true;
  const isBodyText = !isPlaced && side !== TOP && row.size > 0.95 * edges.bodySize;
  if (!isBodyText && pagesSharing(sighting, "texts") >= enough) return true;
  if (!isPlaced) return false;
  return pagesSharing(sighting, "hints") >= 3 || (row.isNumber && row.size <= options.largest * edges.bodySize);
}

/** With no place to go by, pages may share a line by chance: a date, a speaker's name, "None." */
function repeatsInFlow(sighting: Sighting): boolean {
  const { row, neighbours } = sighting;
  const enough = Math.min(Math.max(1, Math.ceil(neighbours / 2)), row.isContinued ? 1 : 3);
  return pagesSharing(sighting, "counters") >= enough || (!row.isSentence && pagesSharing(sighting, "texts") >= enough);
}

/** A head that names a chapter of one page never repeats, but stands where its neighbours' heads do. */
function takesPlace(sighting: Sighting, proven: ReadonlySet<RowPrint>, options: RunningHeadOptions): boolean {
  const { row, peers, edges, side } = sighting;
  if (edges.height === 0 || side >= TURNED || row.gap < 2 * options.gap) return false;
  const heads = peers.filter(
    (peer) =>
      proven.has(peer.row) &&
      peer.row.size === row.size &&
      peer.row.isNumber === row.isNumber &&
      (peer.row.isEmphatic || !row.isEmphatic),
  );
  return heads.length >= 2 && 2 * heads.length >= peers.length;
}

/** Whether the row may be a heading or a legend that later pages repeat. It then stays where it first appears. */
function opensRun(sighting: Sighting, depth: number, options: RunningHeadOptions): boolean {
  const { row, peers, edges } = sighting;
  if (row.isNumber || row.isContinued || !mayBeContent(sighting, depth, options)) return false;
  if (pagesSharing(sighting, "counters") > 0) return false;
  return !peers.some((peer) => peer.page < edges.page && shares(row, peer.row, "texts"));
}

function mayBeContent(sighting: Sighting, depth: number, options: RunningHeadOptions): boolean {
  const { row, side, edges } = sighting;
  if (edges.height === 0) return side === TOP && (row.isEmphatic || depth > 0 || row.size > edges.bodySize);
  if (side >= TURNED || pagesSharing(sighting, "texts") === 0) return false;
  if (side === TOP && row.isEmphatic) return row.size >= edges.bodySize && row.distance > TEXT_AREA * edges.height;
  return depth >= 2 || !isInMargin(sighting, options);
}

type Mark = "texts" | "counters" | "hints";

function pagesSharing({ row, peers }: Sighting, mark: Mark): number {
  let pages = 0;
  let last = -1;
  for (const peer of peers) {
    if (peer.page === last || !shares(row, peer.row, mark)) continue;
    pages++;
    last = peer.page;
  }
  return pages;
}

function shares(a: RowPrint, b: RowPrint, mark: Mark): boolean {
  return a[mark].some((text) => b[mark].includes(text));
}
