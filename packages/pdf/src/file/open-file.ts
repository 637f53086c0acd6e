import { type Context, PagewiseError } from "@pagewise/core";
import type { Decrypter } from "../pdfjs/encryption.ts";
import { Dict, Ref } from "../pdfjs/index.ts";
import { readCrossReference } from "./cross-reference.ts";
import { asDict, asList, asName } from "./objects.ts";
import { PdfFile } from "./pdf-file.ts";

export interface OpenFile {
  file: PdfFile;
  trailer: Dict;
  /** Empty if it is lost. */
  catalog: Dict;
  /** The file stops among its objects. */
  truncated: boolean;
  /** It stops within an update, so what is left is an older version. */
  lostUpdate: boolean;
}

const TRAILER_KEYS = ["Root", "Info", "Encrypt", "ID"];

/** Reads the file's index, or rebuilds it, and unlocks the file. `bytes` start at the header. */
export async function openFile(bytes: Uint8Array, { limits, options }: Context): Promise<OpenFile> {
  const file = new PdfFile(bytes, limits);
  const index = readCrossReference(file);
  if (index) {
    const { entries, trailer } = index;
    trailer.assignXref(file);
    file.use(entries, undefined);
    if (trailer.has("Encrypt")) file.use(entries, await unlock(trailer, options.password));
    const catalog = asDict(trailer.get("Root"));
    if (catalog && asDict(catalog.get("Pages"))) return { file, trailer, catalog, truncated: false, lostUpdate: false };
  }
  return rebuild(file, options.password);
}

async function rebuild(file: PdfFile, password: string | undefined): Promise<OpenFile> {
  file.use(new Map(), undefined);
  const { trailers, truncated } = file.scan();
  const trailer = new Dict(file);
  for (const found of trailers) {
    for (const key of TRAILER_KEYS) if (found.has(key)) trailer.set(key, found.getRaw(key));
  }
  if (!trailer.has("Root")) {
    const encrypt = findDicts(file, (dict) => asName(dict.get("Filter")) === "Standard" && dict.has("U")).at(-1);
    if (encrypt) trailer.set("Encrypt", encrypt);
  }
  if (trailer.has("Encrypt")) file.use(new Map(), await unlock(trailer, password, truncated));
  let catalog = asDict(trailer.get("Root"));
  if (!catalog?.has("Pages")) {
    catalog = asDict(file.fetchIfRef(findDicts(file, (dict) => asName(dict.get("Type")) === "Catalog").at(-1)));
  }
  // Only the first trailer of a linearized file points forward, to the index at its end.
  const isComplete = (found: Dict): boolean => !(Number(found.getRaw("Prev")) >= file.bytes.length);
  const lostUpdate = truncated && trailers.some(isComplete);
  return { file, trailer, catalog: catalog ?? new Dict(file), truncated, lostUpdate };
}

/** Searches the whole file for dictionaries that pass `test`. */
export function findDicts(file: PdfFile, test: (dict: Dict) => boolean): Ref[] {
  const refs = [...file.foundEntries().keys()].map((num) => new Ref(num, 0));
  return refs.filter((ref) => {
    file.trim();
    const dict = asDict(file.fetch(ref));
    return dict !== undefined && test(dict);
  });
}

async function unlock(trailer: Dict, password: string | undefined, truncated = false): Promise<Decrypter | undefined> {
  const encrypt = asDict(trailer.get("Encrypt"));
  const [id] = asList(trailer.getArray("ID"));
  // Only 256-bit keys are made without the file's identifier.
  if (truncated && (!encrypt || (id === undefined && encrypt.get("V") !== 5))) {
    throw new PagewiseError("damaged", "the PDF is encrypted and cut short, and its key went with the lost part");
  }
  if (!encrypt) return undefined;
  const { createDecrypter } = await import("../pdfjs/encryption.ts");
  return createDecrypter(encrypt, typeof id === "string" ? id : "", password);
}
