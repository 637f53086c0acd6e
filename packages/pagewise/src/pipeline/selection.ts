import { PagewiseError } from "@pagewise/core";
import { selectPrinted } from "@pagewise/pagination";
import type { Selection } from "../options.ts";
import { selectPositions } from "../page-range.ts";
import { range } from "./collections.ts";
import { pageMapOf } from "./page-index.ts";
import type { Session } from "./session.ts";

/** The positions of the selected pages. */
export function select(session: Session, selection: Selection): Promise<number[]> {
  return positionsOf(session, selection).catch((error) => {
    throw session.reporter.named(error);
  });
}

async function positionsOf(session: Session, { pages, printed, run }: Selection): Promise<number[]> {
  if (pages !== undefined && printed !== undefined) {
    throw new PagewiseError("usage", "choose pages by position or by printed number, not both");
  }
  if (printed !== undefined) return selectPrinted(await pageMapOf(session), printed, run).map(({ page }) => page);
  if (run !== undefined)
    throw new PagewiseError("usage", "a run only says which printed numbers are meant; give those too");
  return pages === undefined ? range(session.pages.count()) : selectPositions(pages, session.pages.count());
}
