import { asName, asStream } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { onDemand } from "../on-demand.ts";
import { CMap } from "./cmap.ts";
import { parseCMap } from "./parse-cmap.ts";

const binaryCMaps = onDemand(() => import("../pdfjs/binary-cmaps.ts"));
/** Holds only names that exist, so it is bounded. */
const predefined = new Map<string, () => CMap>();

export function identityCMap(vertical: boolean): CMap {
  const cmap = new CMap();
  cmap.identity = true;
  cmap.vertical = vertical;
  cmap.codespaces.push({ length: 2, low: 0, high: 0xffff });
  return cmap;
}

/** One of Adobe's CMaps, or null if there is none of that name. */
export function predefinedCMap(name: string): CMap | null {
  if (name.startsWith("Identity")) return identityCMap(name.endsWith("-V"));
  let get = predefined.get(name);
  if (!get) {
    const { isPredefinedCMap, readPredefinedCMap } = binaryCMaps();
    if (!isPredefinedCMap(name)) return null;
    get = onDemand(() => readPredefinedCMap(name));
    predefined.set(name, get);
  }
  return get();
}

/** The CMap that a font's Encoding or ToUnicode entry names or holds. */
export function loadCMap(file: PdfFile, entry: unknown): CMap | null {
  const name = asName(entry);
  if (name !== undefined) return predefinedCMap(name);
  const stream = asStream(entry);
  if (!stream) return null;
  const cmap = parseCMap(file.source(stream), predefinedCMap);
  const parent = stream.dict.get("UseCMap");
  const embeddedParent = asStream(parent);
  if (parent)
    cmap.extend(embeddedParent ? parseCMap(file.source(embeddedParent), predefinedCMap) : loadCMap(file, parent));
  if (stream.dict.get("WMode") === 1) cmap.vertical = true;
  return cmap;
}
