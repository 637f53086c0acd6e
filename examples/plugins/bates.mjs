import { parseLabel } from "pagewise";

/**
 * A marker finder for Bates numbers: the stamps, such as ACME-000123, on documents produced in a lawsuit.
 *
 * @param {{ prefix?: string }} options The one prefix to accept; any by default.
 * @returns {import("pagewise").Plugin}
 */
export default function bates({ prefix = "" } = {}) {
  const stamp = /\b[A-Z]{2,}[-_ ]?\d{5,}\b/;
  return {
    name: "bates",
    markerFinder: (index) =>
      index.search(stamp).flatMap((line) => {
        const match = stamp.exec(index.text(line));
        const label = match?.[0].startsWith(prefix) && parseLabel(match[0]);
        if (!label) return [];
        const template = `${label.prefix}#`;
        return { label, line, column: match.index, template, weight: 1, position: "footer", foundBy: "bates" };
      }),
  };
}
