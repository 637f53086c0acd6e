import {
  type Block,
  type DocumentPass,
  hasGeometry,
  overlapX,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { sliceBlock, withLines } from "../blocks.ts";
import { bodyTypeOf, commonestType, type TypeCount } from "../body-type.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { chooseHeadings, type HeadingOptions } from "./judge.ts";
import { DEEPEST_LEVEL, keyOf, rankLooks } from "./ranks.ts";

const DEFAULTS: HeadingOptions = { larger: 1.15, smallest: 0.93, longest: 110, tags: true };

/** A page with this many characters in a larger type has a body of its own, as a preface may. */
const FULL_PAGE = 600;
/** Markup with this many heading elements says for itself what its headings are. */
const ENOUGH_DECLARED = 5;
/** The lines of one heading are at most this many em apart. */
const WIDEST_LEADING = 0.7;

interface Summary {
  body: TypeCount;
  candidates: Candidate[];
  declared: number;
}

interface Decision {
  body: TypeCount;
  levels: Map<string, number>;
}

/** Finds headings by their type, number and tag, and ranks them over the whole document. */
export function headings(options?: Partial<HeadingOptions>): Plugin {
  return {
    name: "headings",
    provides: "structure",
    needs: options?.tags === false ? ["furniture"] : ["furniture", "tags"],
    after: ["running-heads", "code"],
    documentPass: headingPass(options),
  };
}

export function headingPass(options?: Partial<HeadingOptions>): DocumentPass<Summary, Decision> {
  const settings = withDefaults("headings", DEFAULTS, options);
  return {
    summarize: (page) => ({
      body: bodyTypeOf(page.blocks),
      candidates: candidatesOf(page),
      declared: page.blocks.filter(({ role, lines }) => role === "heading" && !lines[0].spans[0].url).length,
    }),
    decide(summaries) {
      const body = commonestType(summaries.map((summary) => summary.body));
      const found = summaries.flatMap((each) => chooseHeadings(each.candidates, bodyFor(each.body, body), settings));
      const declared = summaries.reduce((sum, summary) => sum + summary.declared, 0);
      const isFiling = found.some(({ depth }) => depth < 0);
      return { body, levels: rankLooks(declared >= ENOUGH_DECLARED && !isFiling ? [] : found) };
    },
    apply(page, { body, levels }) {
      if (levels.size === 0) return;
      const found = chooseHeadings(candidatesOf(page), bodyFor(bodyTypeOf(page.blocks), body), settings);
      if (found.length > 0) markHeadings(page, found, levels);
    },
  };
}

function bodyFor(ofPage: TypeCount, ofDocument: TypeCount): TypeCount {
  return ofPage.characters >= FULL_PAGE && ofPage.size > ofDocument.size ? ofPage : ofDocument;
}

function markHeadings(page: Page, found: readonly Candidate[], levels: Decision["levels"]): void {
  const blocks: Block[] = [];
  let next = 0;
  page.blocks.forEach((block, at) => {
    let done = 0;
    for (; found[next]?.block === at; next++) {
      const heading = found[next];
      if (heading.from > done) blocks.push(sliceBlock(block, done, heading.from));
      const level = levels.get(keyOf(heading)) ?? DEEPEST_LEVEL;
      const own: Block = { ...sliceBlock(block, heading.from, heading.to), role: "heading", level };
      const above = blocks[blocks.length - 1];
      if (hasGeometry(page) && next > 0 && goesOn(found[next - 1], heading, above, own)) {
        blocks[blocks.length - 1] = withLines(above, above.lines.concat(own.lines));
      } else blocks.push(own);
      done = heading.to;
    }
    if (done < block.lines.length) blocks.push(sliceBlock(block, done));
  });
  page.blocks = blocks;
}

/** Whether `second` is the rest of a title that the segmenter cut. */
function goesOn(first: Candidate, second: Candidate, above: Block, own: Block): boolean {
  if (above.role !== "heading" || second.block !== first.block + 1 || second.depth !== 0) return false;
  if (first.size !== second.size || first.font !== second.font || above.lines.length > 3) return false;
  return overlapX(above.bbox, own.bbox) > 0 && Math.abs(own.bbox[1] - above.bbox[3]) < WIDEST_LEADING * first.size;
}
