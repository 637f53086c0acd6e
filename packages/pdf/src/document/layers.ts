import { asDict, asList, asName, objectNumber } from "../file/objects.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import type { Dict } from "../pdfjs/index.ts";

/** Bounds the work on a visibility expression that refers to itself. */
const MAX_TERMS = 1000;

/** Tells whether a layer, or a membership dictionary over layers, is off when the file is opened. */
export function hiddenLayerTest(file: PdfFile, catalog: Dict): (layer: unknown) => boolean {
  let off: Set<Dict> | undefined;
  let terms = 0;

  function isOn(layer: unknown): boolean {
    if (Array.isArray(layer)) {
      terms += layer.length;
      if (terms > MAX_TERMS) return true;
      const operands = layer.slice(1).map((operand) => isOn(file.fetchIfRef(operand)));
      const operator = asName(layer[0]);
      return operator === "Not"
        ? !operands[0]
        : operator === "Or"
          ? operands.includes(true)
          : !operands.includes(false);
    }
    off ??= layersOff(file, asDict(catalog.get("OCProperties")));
    return !off.has(layer as Dict);
  }

  return (layer) => {
    const dict = asDict(layer);
    if (!dict) return false;
    terms = 0;
    if (dict.has("VE")) return !isOn(dict.get("VE"));
    if (!dict.has("OCGs")) return !isOn(dict);
    const states = asList(dict.getArray("OCGs")).filter(asDict).map(isOn);
    const policy = asName(dict.get("P")) ?? "AnyOn";
    const matches = (state: boolean): boolean => state === policy.endsWith("On");
    return states.length > 0 && !(policy.startsWith("All") ? states.every(matches) : states.some(matches));
  };
}

function layersOff(file: PdfFile, properties: Dict | undefined): Set<Dict> {
  const config = asDict(properties?.get("D"));
  const on = new Set(asList(config?.get("ON")).map(objectNumber));
  const all = asList(properties?.get("OCGs"));
  const offByBase = asName(config?.get("BaseState")) === "OFF" ? all.filter((ref) => !on.has(objectNumber(ref))) : [];
  const offByUse = all.filter((ref) => {
    const view = asDict(asDict(asDict(file.fetchIfRef(ref))?.get("Usage"))?.get("View"));
    return asName(view?.get("ViewState")) === "OFF";
  });
  return new Set([...offByBase, ...offByUse, ...asList(config?.get("OFF"))].flatMap((ref) => file.pin(ref) ?? []));
}
