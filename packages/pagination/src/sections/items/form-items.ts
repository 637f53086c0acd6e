import { type Heading, PagewiseError, type Plugin, type SectionEvidence, withDefaults } from "@pagewise/core";
import { HeadingLocator } from "../contents/locate.ts";
import { chooseItems } from "./choose-items.ts";
import { type Forms, SEC_FORMS } from "./forms.ts";
import { closingHeadings, partHeadings } from "./frame.ts";
import { findItemLines } from "./item-lines.ts";
import { type Reading, readAgainstForm } from "./match-form.ts";

const CONFIDENCE = { knownTitle: 0.99, otherTitle: 0.9, fromContents: 0.8 };

/** Contents that lead to this share of their Items, in order, are no cross-reference index. */
const MIN_LOCATED = 0.8;

interface PlacedItem {
  reading: Reading;
  heading: Heading;
}

export interface FormItemsOptions {
  /** More forms, or other Items for a built-in one. */
  forms: Forms;
}

/** Finds the Parts and Items of a form such as a 10-K. */
export function formItems(options?: Partial<FormItemsOptions>): Plugin {
  const { forms } = withDefaults<FormItemsOptions>("form-items", { forms: {} }, options);
  checkForms(forms);
  return { name: "form-items", sectionFinder: (evidence) => findFormItems(evidence, { ...SEC_FORMS, ...forms }) };
}

function checkForms(forms: Forms): void {
  const isItem = (item: unknown): boolean =>
    Array.isArray(item) && item.length > 2 && item.every((field) => typeof field === "string") && /^\d/.test(item[1]);
  for (const [name, items] of Object.entries(forms ?? {})) {
    if (Array.isArray(items) && items.every(isItem)) continue;
    throw new PagewiseError("usage", `form "${name}" of form-items must be a list such as [["I", "1A", "Its title"]]`);
  }
}

export function findFormItems(evidence: SectionEvidence, forms: Forms = SEC_FORMS): Heading[] {
  const { index } = evidence;
  const lines = findItemLines(index);
  if (lines.length === 0) return [];
  const { headings, listed } = chooseItems(readAgainstForm(lines, forms, evidence));
  const found = new Set(headings.map(({ position }) => position));
  const missing = listed.filter(({ position, item }) => item.refers && !found.has(position) && found.add(position));
  const located = locateMissing(missing, headings, evidence);
  // A report with an order of its own and an index to the Items is for the printed contents to divide.
  if (missing.length > headings.length && !followTheForm(located, missing.length)) return [];

  const items = [...headings.map((reading) => ({ reading, heading: headingOf(reading) })), ...located];
  if (items.length === 0) return [];
  items.sort((a, b) => a.heading.line - b.heading.line);
  const finalItem = items.reduce((a, b) => (b.reading.position > a.reading.position ? b : a));
  const closing = closingHeadings(index, finalItem.heading.line);
  // After the signatures, "Item 8" only captions the statements that are attached.
  const body = items.filter(({ heading }) => heading.line < (closing[0]?.line ?? index.count));
  const first = body[0].heading.line;
  const parts = partHeadings(
    index,
    body.map(({ reading, heading }) => ({ line: heading.line, part: reading.part })),
    listed.findLast(({ item }) => item.line < first)?.item.line ?? -1,
    closing[0]?.line ?? index.count,
  );
  return [...parts, ...body.map(({ heading }) => heading), ...closing].sort((a, b) => a.line - b.line);
}

function headingOf({ item, part, number, titles }: Reading): Heading {
  const names = [number, ...item.numbers.slice(1)].map((each) => `Item ${each.toUpperCase()}`);
  return {
    title: item.title,
    line: item.line,
    rank: 2,
    aliases: [...(part ? names.map((name) => `Part ${part} ${name}`) : names), ...titles],
    confidence: titles.length > 0 ? CONFIDENCE.knownTitle : CONFIDENCE.otherTitle,
  };
}

function followTheForm(located: readonly PlacedItem[], listed: number): boolean {
  const areInOrder = located.every(({ heading }, at) => at === 0 || heading.line > located[at - 1].heading.line);
  return areInOrder && located.length >= MIN_LOCATED * listed;
}

/** Items that the contents list, but whose headings leave out the word "Item". */
function locateMissing(
  missing: readonly Reading[],
  headings: readonly Reading[],
  evidence: SectionEvidence,
): PlacedItem[] {
  if (missing.length === 0) return [];
  const locator = new HeadingLocator(evidence);
  let last = -1;
  return missing.flatMap((reading) => {
    const { title, page, line } = reading.item;
    const after = headings.findLast(({ position }) => position < reading.position)?.item.line ?? line;
    const before = headings.find(({ position }) => position > reading.position)?.item.line ?? evidence.index.count;
    const entry = { titles: [title], page: page?.first, target: evidence.index.linkTarget(line) };
    const place = locator.locate(entry, Math.max(after, last));
    if (!place || place.line <= after + 1 || place.line >= before) return [];
    last = place.line;
    return { reading, heading: { ...headingOf(reading), line: place.line, confidence: CONFIDENCE.fromContents } };
  });
}
