import { firstWhere, Hint, type LineIndex, lineText, type Page } from "@pagewise/core";

const BACK_TO_CONTENTS =
  /^\W*(?:(?:back|return|go) to (?:the )?(?:index|top|contents)|(?:\w+ to (?:the )?)?table of contents)\W*$/i;
const MAX_LENGTH = 40;

/** Gives the links back to the contents the role `runningHead`, even where too few pages repeat them to tell. */
export function markContentsLinks(page: Page, index: LineIndex): void {
  for (const block of page.blocks) {
    if (block.lines.length !== 1 || block.table) continue;
    const line = firstWhere(index.count, (at) => index.end[at] > (block.start ?? 0));
    const isShortLink = index.hints[line] & Hint.link && index.length[line] <= MAX_LENGTH;
    if (isShortLink && BACK_TO_CONTENTS.test(lineText(block.lines[0]))) block.role = "runningHead";
  }
}
