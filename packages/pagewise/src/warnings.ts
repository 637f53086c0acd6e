import type { Diagnostic } from "@pagewise/core";

/** A diagnostic with all the pages that it is about. */
export interface FileWarning extends Omit<Diagnostic, "page"> {
  pages: number[];
}

/** One entry for each message, losses first, so that a long scan is not warned of page by page. */
export function groupWarnings(warnings: readonly Diagnostic[]): FileWarning[] {
  const groups = new Map<string, FileWarning>();
  for (const { severity, code, message, page } of warnings.toSorted((a, b) => (a.page ?? -1) - (b.page ?? -1))) {
    const group = groups.get(message) ?? { severity, code, message, pages: [] };
    if (page !== undefined) group.pages.push(page);
    groups.set(message, group);
  }
  const isLoss = ({ severity }: FileWarning): number => Number(severity === "loss");
  return [...groups.values()].sort((a, b) => isLoss(b) - isLoss(a));
}
