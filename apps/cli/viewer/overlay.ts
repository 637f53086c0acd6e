import { type Box, centreX, centreY, isFurniture, type MappedPage } from "@pagewise/core";
import type { Sheet } from "../src/inspect/data.ts";
import { html, svg } from "./dom.ts";

/** Each layer's class, its name in the toolbar, and whether it starts switched on. */
const LAYERS: readonly [string, string, boolean][] = [
  ["blocks", "Blocks", true],
  ["lines", "Lines", false],
  ["spans", "Spans", false],
  ["order", "Reading order", true],
  ["tables", "Tables", true],
  ["heads", "Running heads", true],
  ["markers", "Page markers", true],
];

export function layerSwitches(): HTMLElement[] {
  return LAYERS.map(([layer, name, checked]) => {
    const box = html("input", { type: "checkbox" });
    box.checked = checked;
    const update = (): void => void document.body.classList.toggle(`hide-${layer}`, !box.checked);
    box.addEventListener("change", update);
    update();
    return html("label", { class: `switch-${layer}` }, [box, name]);
  });
}

export function overlay({ fonts, blocks }: Sheet, { marker }: MappedPage, [width, height]: number[]): SVGElement {
  const lines = blocks.flatMap((block) => block.lines);
  const body = blocks.filter((block) => !isFurniture(block));
  const spans = blocks.flatMap((block) =>
    block.lines
      .flatMap((line) => line.spans)
      .map(([bbox, font, text]) => {
        const { name, size, weight, italic, flags } = fonts[font];
        const role = `${block.role ?? "paragraph"} ${block.level ?? ""}`;
        const tip = `${text}\n${name}, ${size} pt, weight ${weight}${italic ? ", italic" : ""}, flags ${flags}\n${role}`;
        return rectangle(bbox, { "data-tip": tip });
      }),
  );
  const path = svg("polyline", { points: body.map(({ bbox }) => `${centreX(bbox)},${centreY(bbox)}`).join(" ") });
  const numbers = body.map(({ bbox }, i) => svg("text", { x: bbox[0] - 2, y: bbox[1] + 8 }, [String(i + 1)]));
  const layer = (name: string, shapes: SVGElement[]): SVGElement => svg("g", { class: name }, shapes);
  const boxes = (nodes: readonly { bbox: Box }[]): SVGElement[] => nodes.map(({ bbox }) => rectangle(bbox));
  return svg("svg", { viewBox: `0 0 ${width} ${height}` }, [
    layer("blocks", boxes(body)),
    layer("lines", boxes(lines)),
    layer(
      "tables",
      blocks.flatMap(({ cells = [] }) => cells.map((cell) => rectangle(cell))),
    ),
    layer("heads", boxes(blocks.filter(isFurniture))),
    layer("markers", marker?.bbox ? [rectangle(marker.bbox)] : []),
    layer("order", [path, ...numbers]),
    layer("spans", spans),
  ]);
}

function rectangle([x, y, right, bottom]: Box, attributes: Record<string, string> = {}): SVGElement {
  return svg("rect", { x, y, width: right - x, height: bottom - y, ...attributes });
}
