import {
  type Block,
  type DocumentPass,
  hasGeometry,
  overlapX,
  type Page,
  type Plugin,
  withDefaults,
} from "@pagewise/core";
import { gather, map } from "../../arrays.ts";
import { flatText, sliceBlock, withLines, withRole } from "../blocks.ts";
import { bodyTypeOf, commonestType, type TypeCount } from "../body-type.ts";
import { type Candidate, candidatesOf } from "./candidates.ts";
import { chooseHeadings, type HeadingOptions } from "./judge.ts";
import { keyOf, rankLooks } from "./ranks.ts";

const DEFAULTS: HeadingOptions = { larger: 1.15, smallest: 0.9, longest: 110, tags: true };

/** A page with this many characters in a larger type has a body of its own, as a preface may. */
const FULL_PAGE = 600;
const FULL_SLIDE = 150;
/** Markup with this many heading elements says for itself what its headings are. */
const ENOUGH_DECLARED = 5;
/** The lines of one heading are at most this many em apart. */
const WIDEST_LEADING = 0.7;
const BARE_LABEL = /^(?:chapter|appendix)(?: [\w-]+)?$/i;

interface Summary {
  page: number;
  isSlide: boolean;
  body: TypeCount;
  candidates: Candidate[];
  declared: number;
}

interface Found extends Pick<Candidate, "lines" | "size" | "font" | "depth"> {
  level: number;
}

/** For each page, its headings by the position of their first character. */
type Decision = Map<number, Map<number, Found>>;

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
      page: page.page,
      isSlide: page.width > page.height,
      body: bodyTypeOf(page.blocks),
      candidates: candidatesOf(page),
      declared: page.blocks.filter(({ role, lines }) => role === "heading" && !lines[0].spans[0].url).length,
    }),
    decide: (summaries) => decide(summaries, settings),
    apply(page, decision) {
      const found = decision.get(page.page);
      if (found?.size) markHeadings(page, found);
    },
  };
}

function decide(summaries: readonly Summary[], options: HeadingOptions): Decision {
  const body = commonestType(map(summaries, (summary) => summary.body));
  const chosen = map(summaries, (each) => chooseHeadings(each.candidates, bodyFor(each, body), options));
  const all = gather(chosen, (own) => own);
  const declared = summaries.reduce((sum, summary) => sum + summary.declared, 0);
  const isFiling = all.some(({ depth }) => depth < 0);
  if (declared >= ENOUGH_DECLARED && !isFiling) return new Map();
  numberMatter(all);
  const levels = rankLooks(all);
  const entry = (heading: Candidate): [number, Found] => {
    const { character, lines, size, font, depth } = heading;
    return [character, { lines, size, font, depth, level: levels.get(keyOf(heading)) ?? 1 }];
  };
  return new Map(map(summaries, ({ page }, at) => [page, new Map(map(chosen[at], entry))]));
}

/** "References" ranks with the numbered chapters, if it is set like them. */
function numberMatter(all: readonly Candidate[]): void {
  const chapters = new Set(
    map(
      all.filter(({ depth }) => depth === 1),
      keyOf,
    ),
  );
  for (const heading of all) {
    if (heading.isMatter && heading.depth === 0 && chapters.has(keyOf({ ...heading, depth: 1 }))) heading.depth = 1;
  }
}

function bodyFor({ body: ofPage, isSlide }: Summary, ofDocument: TypeCount): TypeCount {
  return ofPage.characters >= (isSlide ? FULL_SLIDE : FULL_PAGE) && ofPage.size > ofDocument.size ? ofPage : ofDocument;
}

/** Earlier passes may have cut the blocks since they were summarized, or given them a role. */
function markHeadings(page: Page, found: ReadonlyMap<number, Found>): void {
  const blocks: Block[] = [];
  let last: Found | undefined;
  for (const block of page.blocks) {
    let done = 0;
    for (let at = 0; at < block.lines.length && block.role === undefined; at++) {
      const heading = found.get(block.lines[at].spans[0].charStartIdx);
      if (!heading || at < done) continue;
      if (at > done) blocks.push(sliceBlock(block, done, at));
      done = at + heading.lines;
      const own = withRole(sliceBlock(block, at, done), "heading", heading.level);
      const above = blocks[blocks.length - 1];
      if (last && at === 0 && hasGeometry(page) && (goesOn(last, heading, above, own) || isBareLabel(above))) {
        const level = Math.min(above.level ?? heading.level, heading.level);
        blocks[blocks.length - 1] = withRole(withLines(above, above.lines.concat(own.lines)), "heading", level);
      } else blocks.push(own);
      last = heading;
    }
    if (done < block.lines.length) blocks.push(sliceBlock(block, done));
  }
  page.blocks = blocks;
}

/** Whether `second` is the rest of a title that the segmenter cut. */
function goesOn(first: Found, second: Found, above: Block, own: Block): boolean {
  if (above.role !== "heading" || second.depth !== 0 || above.lines.length > 3) return false;
  if (first.size !== second.size || first.font !== second.font) return false;
  return overlapX(above.bbox, own.bbox) > 0 && Math.abs(own.bbox[1] - above.bbox[3]) < WIDEST_LEADING * first.size;
}

/** "Chapter 2" above a title is the start of that title. */
function isBareLabel({ role, lines }: Block): boolean {
  return role === "heading" && BARE_LABEL.test(flatText(lines));
}
