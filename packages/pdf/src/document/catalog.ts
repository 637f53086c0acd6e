import type { Metadata, OutlineEntry } from "@pagewise/core";
import { asDict, asName, asNumber, asText, objectNumber } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { attempt } from "../on-demand.ts";
import { type Dict, NumberTree, toRomanNumerals } from "../pdfjs/index.ts";
import type { Destinations } from "./destinations.ts";

/** Numerals and letters grow with their value, so past this a label is written in digits. */
const MAX_SPELLED = 5000;
const LETTERS = 26;

/** The text entries of the information dictionary, under keys such as `title` and `creationDate`. */
export function readMetadata(trailer: Dict): Metadata {
  const info = asDict(trailer.get("Info"));
  const entries = [...(info?.getKeys() ?? [])].map((key) => {
    const value = info?.get(key);
    return [key.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase()), asText(value)?.trim() ?? asName(value)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export function readOutline(file: PdfFile, catalog: Dict, destinations: Destinations): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  const seen = new Set<number>();
  const pending = [{ ref: asDict(catalog.get("Outlines"))?.getRaw("First"), level: 1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { ref, level } = next;
    const item = asDict(file.fetchIfRef(ref));
    if (!item || seen.has(objectNumber(ref))) continue;
    seen.add(objectNumber(ref));
    const destination = destinations.of(item);
    const title = (asText(item.get("Title")) ?? "").replace(/\s+/g, " ").trim();
    entries.push({ title, level, page: destination?.page ?? null, y: destination?.y ?? null });
    pending.push({ ref: item.getRaw("Next"), level }, { ref: item.getRaw("First"), level: level + 1 });
  }
  return entries;
}

/** One label for each page, empty where the file gives none; or null if it has no labels. */
export function readPageLabels(file: PdfFile, catalog: Dict, pageCount: number): string[] | null {
  const ranges = attempt(() => new NumberTree(catalog.get("PageLabels"), file).getAll());
  if (!ranges?.size) return null;
  let range: Dict | undefined;
  let start = 0;
  return Array.from({ length: pageCount }, (_, page) => {
    if (ranges.has(page)) {
      range = asDict(ranges.get(page));
      start = page;
    }
    const value = Math.max(1, Math.floor(asNumber(range?.get("St")) ?? 1)) + page - start;
    return (asText(range?.get("P")) ?? "") + numeral(value, asName(range?.get("S")));
  });
}

function numeral(value: number, style: string | undefined): string {
  if (style === undefined) return "";
  if (value <= MAX_SPELLED && (style === "R" || style === "r")) return toRomanNumerals(value, style === "r");
  if (value <= MAX_SPELLED && (style === "A" || style === "a")) {
    return String.fromCharCode(style.charCodeAt(0) + ((value - 1) % LETTERS)).repeat(Math.ceil(value / LETTERS));
  }
  return String(value);
}
