import { transformBox } from "@pagewise/core";
import { asDict, asName, asNumber, objectNumber } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { attempt } from "../on-demand.ts";
import { type Dict, NameTree } from "../pdfjs/index.ts";
import { type PageSlot, pageDict, pagePositions } from "./page-tree.ts";
import { type PageView, viewOf } from "./page-view.ts";

/** A place on a displayed page; a coordinate is null where the file leaves it open. */
export interface Destination {
  page: number;
  x: number | null;
  y: number | null;
}

/** Where the left and the top stand in each kind of destination array. */
const COORDINATES: ReadonlyMap<string | undefined, [left: number, top: number]> = new Map([
  ["XYZ", [2, 3]],
  ["FitH", [-1, 2]],
  ["FitBH", [-1, 2]],
  ["FitV", [2, -1]],
  ["FitBV", [2, -1]],
  ["FitR", [2, 5]],
]);

/** Finds where links and outline entries lead. */
export class Destinations {
  private readonly file: PdfFile;
  private readonly catalog: Dict;
  private readonly slots: readonly PageSlot[];
  private readonly positions: Map<number, number>;
  private readonly views: PageView[] = [];
  private names: Map<unknown, unknown> | undefined = undefined;

  constructor(file: PdfFile, catalog: Dict, slots: readonly PageSlot[]) {
    this.file = file;
    this.catalog = catalog;
    this.slots = slots;
    this.positions = pagePositions(slots);
  }

  /** The place within the file that a link annotation or outline entry leads to. */
  of(item: Dict): Destination | undefined {
    const action = asDict(item.get("A"));
    let target = item.get("Dest") ?? (asName(action?.get("S")) === "GoTo" ? action?.get("D") : undefined);
    const name = typeof target === "string" ? target : asName(target);
    if (name !== undefined) target = this.named(name);
    target = asDict(target)?.get("D") ?? target;
    if (!Array.isArray(target)) return undefined;
    const page = Number.isInteger(target[0]) ? target[0] : this.positions.get(objectNumber(target[0]));
    if (!this.slots[page]) return undefined;
    const [leftAt, topAt] = COORDINATES.get(asName(target[1])) ?? [-1, -1];
    const left = asNumber(target[leftAt]);
    const top = asNumber(target[topAt]);
    const { matrix, rotation, width, height } = this.view(page);
    const [x, y] = transformBox([left ?? 0, top ?? 0, left ?? 0, top ?? 0], matrix);
    const [givesX, givesY] = rotation % 180 === 0 ? [left, top] : [top, left];
    return {
      page,
      x: givesX === undefined ? null : within(x, width),
      y: givesY === undefined ? null : within(y, height),
    };
  }

  private view(page: number): PageView {
    this.views[page] ??= viewOf(pageDict(this.file, this.slots[page]), this.slots[page].parent);
    return this.views[page];
  }

  private named(name: string): unknown {
    const { file, catalog } = this;
    this.names ??=
      attempt(() => new NameTree(asDict(catalog.get("Names"))?.get("Dests"), file).getAll(true)) ?? new Map();
    return file.fetchOnce(this.names.get(name)) ?? asDict(catalog.get("Dests"))?.get(name);
  }
}

/** To a hundredth of a point. */
function within(coordinate: number, size: number): number {
  return Math.round(Math.max(0, Math.min(size, coordinate)) * 100) / 100;
}
