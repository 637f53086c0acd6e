import { type DocumentPass, type Line, type Page, type Plugin, type Role, withDefaults } from "@pagewise/core";
import { gather, map } from "../../arrays.ts";
import { splitByKind, withRole } from "../blocks.ts";
import { bodyTypeOf, commonestType, type TypeCount } from "../body-type.ts";
import { edgeRowsOf } from "./edge-rows.ts";
import { findFurniture, type PageEdges, type RunningHeadOptions, type Verdict } from "./repetition.ts";
import { isPageNumber, printOf } from "./row-print.ts";

const DEFAULTS: RunningHeadOptions = { margin: 0.12, reach: 0.22, gap: 0.5, drift: 0.8, largest: 1.25, window: 4 };

type Summary = Omit<PageEdges, "bodySize"> & { body: TypeCount };

/** Gives running heads, footers and page numbers their roles. */
export function runningHeads(options?: Partial<RunningHeadOptions>): Plugin {
  return { name: "running-heads", provides: "furniture", documentPass: runningHeadPass(options) };
}

export function runningHeadPass(options?: Partial<RunningHeadOptions>): DocumentPass<Summary, Map<number, Verdict>> {
  const settings = withDefaults("running-heads", DEFAULTS, options);
  return {
    summarize: (page) => ({
      page: page.page,
      height: page.height,
      body: bodyTypeOf(page.blocks),
      sides: map(edgeRowsOf(page, settings.reach), (rows) => map(rows, (row) => printOf(row, page.page))),
    }),
    decide(summaries) {
      const bodySize = commonestType(map(summaries, ({ body }) => body)).size;
      return findFurniture(
        map(summaries, (summary) => ({ ...summary, bodySize })),
        settings,
      );
    },
    apply(page, verdicts) {
      const verdict = verdicts.get(page.page);
      if (verdict?.some((side) => side.length > 0)) markFurniture(page, verdict, settings.reach);
    },
  };
}

function markFurniture(page: Page, verdict: Verdict, reach: number): void {
  const roles = new Map<Line, Role>();
  edgeRowsOf(page, reach).forEach((rows, side) => {
    for (const { lines } of rows.filter((_, depth) => verdict[side]?.[depth])) {
      const isNumber = isPageNumber(lines);
      for (const line of lines) roles.set(line, isNumber || isPageNumber([line]) ? "pageNumber" : "runningHead");
    }
  });
  page.blocks = gather(page.blocks, (block) => {
    if (!block.lines.some((line) => roles.has(line))) return block;
    return map(
      splitByKind(block, (line) => roles.get(line)),
      ([piece, role]) => (role ? withRole(piece, role) : piece),
    );
  });
}
