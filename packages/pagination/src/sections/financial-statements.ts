import type { Standing } from "./look.ts";
import type { Numbering } from "./titles.ts";

const STATEMENT =
  /^(?:(?:unaudited|condensed|consolidated|combined|interim) )*(?:balance sheets?\b|statements? of (?:\w+ ){0,2}(?:operations|income|earnings|loss|cash|changes|financial|(?:share|stock)holders))/i;
const AUDIT_REPORT = /^(?:reports? of independent|independent auditor|management['’]s report on internal)/i;
const NOTES = /^notes to .*financial statements/i;

interface Titled {
  title: string;
  numbering: Numbering | undefined;
}

/** Financial statements, their audit report and their notes are peers, though each often has a type of its own. */
export function byStatements(a: Titled, b: Titled): Standing {
  if (NOTES.test(a.title) && b.numbering?.kind === "note") return "above";
  const isMember = ({ title }: Titled): boolean =>
    STATEMENT.test(title) || AUDIT_REPORT.test(title) || NOTES.test(title);
  return isMember(a) && isMember(b) ? "level" : undefined;
}
