import { joinLines, lineText, type Page, type Plugin, type ReadOptions } from "@pagewise/core";

/** A page as plain text: a line ends with one newline and a block with two. */
export function pageToText(page: Page, options: Pick<ReadOptions, "keepHyphens"> = {}): string {
  let text = "";
  for (const { lines } of page.blocks) {
    text += `${options.keepHyphens ? lines.map(lineText).join("\n") : joinLines(lines, "\n")}\n\n`;
  }
  return text;
}

export function textFormatter(): Plugin {
  return {
    name: "text",
    formatter: {
      format: "text",
      extension: ".txt",
      parallel: true,
      start: ({ options }) => ({ page: (page) => pageToText(page, options) }),
    },
  };
}
