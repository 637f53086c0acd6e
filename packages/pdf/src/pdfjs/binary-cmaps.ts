import { BinaryCMapReader } from "pdfjs-dist/build/pdf.worker.mjs";
import loaders from "#generated/cmap-index";
import { CMap, type Target } from "../fonts/cmap.ts";

export function isPredefinedCMap(name: string): boolean {
  return loaders.has(name);
}

export async function readPredefinedCMap(name: string): Promise<CMap> {
  const module = await loaders.get(name)?.();
  if (!module) throw new Error(`there is no CMap ${name}`);
  const cmap = new CMap();
  const addRange = (low: number, high: number, target: Target): void =>
    cmap.add(low, high, typeof target === "number" ? target : fromUtf16(target));
  const sink = {
    vertical: false,
    addCodespaceRange: (length: number, low: number, high: number) => cmap.codespaces.push({ length, low, high }),
    mapOne: (code: number, target: Target) => addRange(code, code, target),
    mapCidRange: addRange,
    mapBfRange: addRange,
  };
  await new BinaryCMapReader().process(fromBase64(module.default), sink, async (parent) => {
    cmap.extend(await readPredefinedCMap(parent));
  });
  cmap.vertical = sink.vertical;
  return cmap;
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function fromUtf16(bytes: string): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 2) {
    text += String.fromCharCode((bytes.charCodeAt(i) << 8) | bytes.charCodeAt(i + 1));
  }
  return text;
}
