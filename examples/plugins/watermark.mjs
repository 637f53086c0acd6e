/**
 * A page pass that drops a watermark: large, slanted lines, or any line that reads exactly `text`.
 *
 * @param {{ text?: string, leastSize?: number }} options
 * @returns {import("pagewise").Plugin}
 */
export default function watermark({ text, leastSize = 24 } = {}) {
  const isSlanted = (span) => span.rotation % 90 !== 0 && span.font.size >= leastSize;
  const isWatermark = ({ spans }) =>
    spans.every(isSlanted) ||
    spans
      .map((span) => span.text)
      .join("")
      .trim() === text;
  return {
    name: "watermark",
    // Tables and reading order should never see it.
    before: ["grid-tables"],
    pagePass(page) {
      for (const block of page.blocks) block.lines = block.lines.filter((line) => !isWatermark(line));
      page.blocks = page.blocks.filter((block) => block.lines.length > 0);
    },
  };
}
