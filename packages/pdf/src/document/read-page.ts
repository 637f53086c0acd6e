import { type Box, type Context, type Diagnostic, type GlyphPage, limitError } from "@pagewise/core";
import { Interpreter, type PageSettings } from "../content/interpreter.ts";
import { Resources } from "../content/resources.ts";
import type { Workspace } from "../content/workspace.ts";
import { joinLines } from "../file/bytes.ts";
import { asDict, asList, asStream, holderOf, objectNumber } from "../file/objects.ts";
import { attempt } from "../on-demand.ts";
import type { Dict } from "../pdfjs/index.ts";
import { showAnnotations } from "./annotations.ts";
import type { LinkIndex } from "./links.ts";
import { type PageSlot, pageDict } from "./page-tree.ts";
import { viewOf } from "./page-view.ts";
import type { TagIndex } from "./structure-tree.ts";

/** What reading a page needs from its document. The functions do their work at the first call. */
export interface DocumentParts {
  space: Workspace;
  catalog: Dict;
  slots: readonly PageSlot[];
  /** The file stops short, so a page that has no resources has lost them. */
  truncated: boolean;
  isHidden(layer: unknown): boolean;
  links(): LinkIndex;
  tags(): TagIndex | undefined;
}

export interface PageResult {
  page: GlyphPage;
  diagnostics: Diagnostic[];
}

/** The share of a page without text that pictures must cover for it to be a scan. */
const SCANNED_SHARE = 0.1;
/** A page is flagged from this many unmapped glyphs, or this share: a stray bullet is no reason for OCR. */
const UNMAPPED = { count: 20, share: 0.1 };
/** In points. A page whose size is lost may have been any size. */
const UNKNOWN_PAGE: Box = [-14400, -14400, 14400, 14400];

export function readPage(parts: DocumentParts, position: number, context: Context): PageResult {
  const { space, slots } = parts;
  const { file, painter } = space;
  const slot = slots[position];
  const tags = context.wants.has("tags") ? parts.tags() : undefined;
  const links = context.wants.has("links") ? parts.links() : undefined;
  file.trim();

  const { faults } = file;
  const dict = pageDict(file, slot);
  const isPageDamaged = file.faults > faults;
  const { width, height, rotation, matrix, sized } = viewOf(dict, slot.parent);
  const keepHidden = context.options.keepHidden === true;
  const settings: PageSettings = {
    keepHidden,
    isHidden: keepHidden ? () => false : parts.isHidden,
    drawings: context.wants.has("rules") ? { rules: [], fills: [], figures: [] } : undefined,
    tagOf: tags && ((id, form) => (tags.get(form?.ref.num ?? -1) ?? tags.get(objectNumber(slot.page)))?.get(id)),
  };
  const interpreter = new Interpreter(space, settings);
  // With -0, V8 stores it as doubles, like every later clip.
  const clip: Box = sized ? [-0, -0, width, height] : UNKNOWN_PAGE;
  const holder = holderOf(dict, "Resources") ?? holderOf(slot.parent, "Resources");
  // Damage above the page matters only if the page's resources went with it.
  if (holder && !isPageDamaged) file.faults = faults;
  const finished =
    dict &&
    attempt(() => {
      const content = contentOf(dict, space, interpreter);
      interpreter.reset(matrix, clip);
      interpreter.run(content, new Resources(asDict(holder?.get("Resources"))));
      if (!dict.has("Annots") || links?.annotated.has(position) === false) return true;
      const form = asDict(file.harmlessly(() => parts.catalog.get("AcroForm")));
      showAnnotations(dict, { space, interpreter, form, matrix, clip, keepHidden, isHidden: settings.isHidden });
      return true;
    });

  const { glyphs } = painter;
  if (glyphs.count > file.limits.glyphsPerPage) throw limitError("glyphsPerPage", file.limits, "a page's text");
  const page: GlyphPage = {
    page: position,
    width,
    height,
    rotation,
    glyphs,
    links: links?.links(position, matrix) ?? [],
    refs: links?.refs(position) ?? [],
    flags: [],
    drawings: settings.drawings,
    tags: tags && interpreter.marks.tagRuns,
  };
  const isDamaged = !finished || file.faults > faults || interpreter.usedDamagedFont || (parts.truncated && !holder);
  return { page, diagnostics: flagPage(page, isDamaged, interpreter, space) };
}

/** A page's streams make one, and may be cut between any two tokens. */
function contentOf(page: Dict, { file }: Workspace, interpreter: Interpreter): Uint8Array {
  const parts: Uint8Array[] = [];
  for (const entry of asList(page.getArray("Contents"))) {
    const stream = asStream(entry);
    if (!stream) continue;
    const content = file.source(stream);
    interpreter.charge(content.length);
    parts.push(content);
  }
  return joinLines(parts);
}

function flagPage(page: GlyphPage, isDamaged: boolean, interpreter: Interpreter, { painter }: Workspace): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const { count, unit } = page.glyphs;
  const report = (severity: Diagnostic["severity"], code: string, message: string): void => {
    diagnostics.push({ severity, code, message, page: page.page });
  };
  if (isDamaged) {
    page.flags.push("damaged");
    if (count === 0) report("loss", "lost-page", "the page is lost to damage");
    else report("loss", "damaged-page", "the page is damaged, so some of its text may be missing or wrong");
  }
  const isPictured = interpreter.pictureArea >= SCANNED_SHARE * page.width * page.height;
  if (isPictured && !isDamaged && unit.subarray(0, count).every((code) => code === 0x20)) {
    page.flags.push("scanned");
    report("warning", "scanned-page", "the page is a picture with no text; it needs OCR");
  }
  const { unmappedCount, unmappedFont } = painter;
  if (unmappedCount > 0 && unmappedCount >= Math.min(UNMAPPED.count, UNMAPPED.share * count)) {
    page.flags.push("unmappedFont");
    const font = unmappedFont === "" ? "a font" : `the font ${unmappedFont}`;
    report("warning", "unmapped-font", `${font} has no Unicode mapping, so its text may be wrong; it needs OCR`);
  }
  return diagnostics;
}
