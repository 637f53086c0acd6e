import { isFurniture, joinLines } from "pagewise";

/**
 * A formatter for retrieval: one JSON line per chunk, with its heading path and printed pages.
 * A chunk ends at a heading, or before the block that would take it past `size` characters.
 *
 * @param {{ size?: number }} options
 * @returns {import("pagewise").Plugin}
 */
export default function chunks({ size = 1500 } = {}) {
  return {
    name: "chunks",
    formatter: {
      format: "chunks",
      extension: ".ndjson",
      needs: () => ["order", "tables", "furniture", "structure", "labels"],
      start: () => chunkWriter(size),
    },
  };
}

function chunkWriter(size) {
  const path = [];
  const pages = new Set();
  let text = "";

  function flush() {
    const chunk = { headings: path.map(({ title }) => title), pages: [...pages], text };
    pages.clear();
    text = "";
    return chunk.text === "" ? "" : `${JSON.stringify(chunk)}\n`;
  }

  function add(block, label) {
    const content = joinLines(block.lines, block.role === "table" || block.role === "code" ? "\n" : " ");
    const finished = block.role === "heading" || text.length + content.length > size ? flush() : "";
    if (block.role === "heading") {
      while (path.at(-1)?.level >= block.level) path.pop();
      path.push({ level: block.level, title: content });
    } else {
      text += text === "" ? content : `${block.continues ? " " : "\n\n"}${content}`;
      if (label) pages.add(label);
    }
    return finished;
  }

  return {
    page: ({ blocks, label }) => blocks.map((block) => (isFurniture(block) ? "" : add(block, label))).join(""),
    end: flush,
  };
}
