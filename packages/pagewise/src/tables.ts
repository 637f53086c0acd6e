import {
  type Box,
  type Matrix,
  overlapX,
  overlapY,
  type Page,
  PagewiseError,
  type Table,
  transformBox,
} from "@pagewise/core";
import { tableInRegion } from "@pagewise/layout";
import type { Input, Options } from "./options.ts";
import { selectPositions } from "./page-range.ts";
import { streamPages } from "./pipeline/jobs.ts";
import { select } from "./pipeline/selection.ts";
import { openSession, type Session } from "./pipeline/session.ts";

/** Where the tables of one page are. */
export interface PageRegions {
  /** The page's position from 0. Without it, the nth entry is for the nth selected page. */
  page?: number;
  /** A box around each table, from the top left of the page. */
  tables: readonly Readonly<Box>[];
  /** The size of a picture of the whole page. With it, the boxes given and returned are in its pixels. */
  imageSize?: readonly [width: number, height: number];
  /** pdftext's spelling of `imageSize`. */
  img_size?: readonly [width: number, height: number];
}

export interface ExtractTablesOptions extends Options {
  /** Read these boxes as tables, in place of looking for tables. */
  regions?: readonly PageRegions[];
}

export interface PageTable extends Table {
  /** The page's position from 0. */
  page: number;
}

const REGION_KEYS = ["page", "tables", "imageSize", "img_size"];

/** The tables in page order; with `regions`, one table for each box, in the order given. */
export async function extractTables(input: Input, options: ExtractTablesOptions = {}): Promise<PageTable[]> {
  const { regions, ...others } = options;
  const session = await openSession(input, others);
  const selected = await select(session, others);
  if (regions === undefined) return session.reporter.guard(() => findTables(session, selected), selected);
  let pages: number[];
  try {
    pages = pagesOf(regions, selected, session);
  } catch (error) {
    throw session.reporter.named(error);
  }
  return session.reporter.guard(() => readRegions(session, regions, pages), pages);
}

async function findTables(session: Session, positions: readonly number[]): Promise<PageTable[]> {
  const tables: PageTable[] = [];
  for await (const { page, blocks } of streamPages(session, positions, ["tables"])) {
    for (const { table } of blocks) if (table) tables.push({ page, ...table });
  }
  return tables;
}

async function readRegions(session: Session, regions: readonly PageRegions[], pages: number[]): Promise<PageTable[]> {
  const entries = new Map<number, number[]>();
  regions.forEach(({ tables }, i) => {
    if (tables.length > 0 && !entries.get(pages[i])?.push(i)) entries.set(pages[i], [i]);
  });
  const results: PageTable[][] = [];
  const positions = [...entries.keys()].sort((a, b) => a - b);
  for await (const page of streamPages(session, positions, ["rules", "words"])) {
    for (const i of entries.get(page.page) ?? []) results[i] = readPageRegions(page, regions[i], `regions[${i}]`);
  }
  return results.flat();
}

function readPageRegions(page: Page, regions: PageRegions, name: string): PageTable[] {
  const size = regions.imageSize ?? regions.img_size;
  const [width, height] = size ?? [page.width, page.height];
  const toPoints: Matrix = [page.width / width, 0, 0, page.height / height, 0, 0];
  const fromPoints: Matrix = [width / page.width, 0, 0, height / page.height, 0, 0];
  return regions.tables.map((box, i) => {
    const region = transformBox(box, toPoints);
    if (overlapX(region, page.bbox) <= 0 || overlapY(region, page.bbox) <= 0) {
      const unit = size ? "pixels" : "points; give imageSize if the box is in pixels";
      throw usage(`${name}.tables[${i}] lies outside page ${page.page}, which is ${width} by ${height} ${unit}`);
    }
    const table = tableInRegion(page, region);
    const cells = table.cells.map((cell) => ({ ...cell, bbox: transformBox(cell.bbox, fromPoints) }));
    return { page: page.page, ...table, bbox: transformBox(table.bbox, fromPoints), cells };
  });
}

/** Checks the regions, and gives the page of each entry. */
function pagesOf(regions: readonly PageRegions[], selected: readonly number[], session: Session): number[] {
  if (session.pages.kind === "text") throw usage("only a PDF has regions; leave them out to get this file's tables");
  if (!Array.isArray(regions)) throw usage("regions must be a list such as [{ page: 0, tables: [[x1, y1, x2, y2]] }]");
  const unnumbered = regions.filter((entry) => entry?.page === undefined).length;
  regions.forEach((entry, i) => {
    checkEntry(entry, `regions[${i}]`);
  });
  if (unnumbered === 0) return regions.map(({ page }) => selectPositions([page], session.pages.count())[0]);
  if (unnumbered === regions.length && unnumbered === selected.length) return [...selected];
  throw usage(
    `give every entry of regions its page, or give one entry for each of the ${selected.length} selected pages`,
  );
}

function checkEntry(entry: PageRegions, name: string): void {
  if (!Array.isArray(entry?.tables)) throw usage(`${name}.tables must be a list of boxes, each [x1, y1, x2, y2]`);
  const unknown = Object.keys(entry).find((key) => !REGION_KEYS.includes(key));
  if (unknown) throw usage(`${name} has no field "${unknown}"; its fields: page, tables, imageSize`);
  const size = entry.imageSize ?? entry.img_size;
  if (size !== undefined && !(areNumbers(size, 2) && size[0] > 0 && size[1] > 0)) {
    throw usage(`${name}.imageSize must be [width, height], both above 0`);
  }
  entry.tables.forEach((box, i) => {
    if (areNumbers(box, 4) && box[0] < box[2] && box[1] < box[3]) return;
    throw usage(`${name}.tables[${i}] must be [x1, y1, x2, y2] from the top left, with x1 < x2 and y1 < y2`);
  });
}

function areNumbers(values: unknown, length: number): boolean {
  return Array.isArray(values) && values.length === length && values.every(Number.isFinite);
}

function usage(reason: string): PagewiseError {
  return new PagewiseError("usage", reason);
}
