import type { Candidate, Chain, LineIndex, PageMap } from "@pagewise/core";
import { indexSheets, mapPages, traceMap } from "@pagewise/pagination";
import { collect, range } from "./collections.ts";
import { PageRunner } from "./page-runner.ts";
import { Scheduler } from "./scheduler.ts";
import type { Session } from "./session.ts";

export interface PageMapTrace {
  index: LineIndex;
  candidates: Candidate[];
  chains: Chain[];
  map: PageMap;
}

const pageMaps: WeakMap<Session, Promise<PageMap>> = new WeakMap();

/** The main document's lines. Of a PDF, `edges` takes only those that may be page numbers. */
export async function lineIndexOf(session: Session, extent: "edges" | "all"): Promise<LineIndex> {
  const { pages } = session;
  if (pages.kind === "text") return pages.main.lineIndex();
  const scheduler = new Scheduler(new PageRunner(session, extent === "all" ? ["links", "order"] : []));
  try {
    const sheets = await collect(scheduler.run({ make: "sheet", extent }, range(pages.count())));
    return indexSheets(sheets, pages.document.pageLabels());
  } finally {
    await scheduler.close();
  }
}

/** The main document's page map, worked out once. */
export async function pageMapOf(session: Session): Promise<PageMap> {
  if (session.pages.kind === "text") return session.pages.pageMap();
  const map =
    pageMaps.get(session) ??
    lineIndexOf(session, "edges").then((index) => mapPages(index, session.registry, session.context()));
  pageMaps.set(session, map);
  return map;
}

export async function tracePageMap(session: Session): Promise<PageMapTrace> {
  const index = await lineIndexOf(session, "edges");
  return { index, ...traceMap(index, session.registry, session.context()) };
}
