import { isFurniture, type LocatedSection, type Page, type SectionEvidence } from "@pagewise/core";
import { contentsOf, findSection, listSections, mapPages, PageLines } from "@pagewise/pagination";
import { clipPage } from "./pipeline/clip-page.ts";
import { collect, range } from "./pipeline/collections.ts";
import { featuresOfFormat, formatPages, streamPages } from "./pipeline/jobs.ts";
import { lineIndexOf } from "./pipeline/page-index.ts";
import type { Session } from "./pipeline/session.ts";

export interface TocOptions {
  /** Also the headings that are known only by their type, where the document has contents of its own. */
  all?: boolean;
}

export interface TocEntry {
  title: string;
  /** From 1. */
  level: number;
  /** The position of the page that holds the heading, from 0. */
  page: number;
  /** That page's printed number. */
  label: string | null;
  /** Byte offsets of the section in the uncompressed source; not in PDFs. */
  start?: number;
  end?: number;
  confidence: number;
  /** The name of the plugin that found it. */
  foundBy: string;
}

export interface SectionOptions {
  /** Of `text`: `text` (the default), `markdown`, or any other that a formatter writes. */
  format?: string;
}

export interface Section {
  query: string;
  title: string;
  /** Byte offsets in the uncompressed source; not in PDFs. */
  start?: number;
  end?: number;
  /** The printed numbers of the pages that it covers. */
  pages: string[];
  confidence: number;
  text: string;
}

const gathered: WeakMap<Session, Promise<SectionEvidence>> = new WeakMap();

export async function tocOf(session: Session, { all = false }: TocOptions): Promise<TocEntry[]> {
  const evidence = await evidenceOf(session);
  const sections = listSections(evidence, session.registry, session.context());
  const lines = new PageLines(evidence);
  return (all ? sections : contentsOf(sections)).map((section) => {
    const { title, rank, line, foundBy } = section;
    const { page, label } = lines.pages[lines.pageOf(line)];
    return { title, level: rank, page, label, ...offsetsOf(section, evidence), confidence: rounded(section), foundBy };
  });
}

export async function sectionOf(session: Session, query: string, options: SectionOptions): Promise<Section> {
  const { format = session.options.format } = options;
  const features = [...featuresOfFormat(session, format), "furniture", "order"];
  const evidence = await evidenceOf(session);
  const section = findSection(query, evidence, session.registry, session.context());
  const lines = new PageLines(evidence);
  const [first, last] = [lines.pageOf(section.line), lines.pageOf(section.endLine - 1)];
  const positions = range(last - first + 1).map((step) => first + step);
  const labels: string[] = [];

  async function* clippedPages(): AsyncGenerator<Page> {
    for await (const page of streamPages(session, positions, features)) {
      const from = page.page === first ? section.line : undefined;
      const to = section.endLine < lines.firstLine(page.page + 1) ? section.endLine : undefined;
      const blocks = clipPage(page, evidence.index, from, to);
      const content = blocks.filter((block) => !isFurniture(block));
      // The next heading may open a page, below only its running head.
      if (page.page === last && content.length === 0 && last > first) return;
      const { label } = lines.pages[page.page];
      if (label !== null) labels.push(label);
      yield { ...page, blocks: session.options.keepRunningHeads ? blocks : content };
    }
  }

  const text = (await collect(formatPages(session, clippedPages(), format))).join("");
  const { title } = section;
  return { query, title, ...offsetsOf(section, evidence), pages: labels, confidence: rounded(section), text };
}

function evidenceOf(session: Session): Promise<SectionEvidence> {
  const evidence = gathered.get(session) ?? gatherEvidence(session);
  gathered.set(session, evidence);
  return evidence;
}

async function gatherEvidence(session: Session): Promise<SectionEvidence> {
  const { pages, registry } = session;
  const index = await lineIndexOf(session, "all");
  if (pages.kind === "text") return { index, pageMap: pages.pageMap(), outline: [], documentType: pages.main.type };
  // The edge lines are among these, so the page map needs no second reading of the file.
  const pageMap = mapPages(index, registry, session.context());
  return { index, pageMap, outline: pages.document.outline(), documentType: "" };
}

function offsetsOf({ line, endLine }: LocatedSection, { index }: SectionEvidence): Pick<Section, "start" | "end"> {
  return index.sheets ? {} : { start: index.start[line], end: index.start[endLine] ?? index.end[endLine - 1] };
}

function rounded({ confidence }: LocatedSection): number {
  return Math.round(confidence * 100) / 100;
}
