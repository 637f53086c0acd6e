import type { Point, Summary } from "../src/inspect/data.ts";
import { html, svg } from "./dom.ts";

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [1200, 230, 48, 36, 10];
const COLOURS = ["#0969da", "#bc4c00", "#1a7f37", "#8250df", "#bf3989", "#9a6700"];
const TICKS = 4;

/** Label against position. Chosen markers are joined by run, and coloured by the step that found them. */
export function plot({ points, leftOut }: Summary): HTMLElement {
  const chosen = points.filter((point) => point.run !== undefined);
  const steps = [...new Set(chosen.map((point) => point.foundBy))];
  const colourOf = (step: string): string => COLOURS[steps.indexOf(step) % COLOURS.length];
  // Years and amounts would flatten the chains, so what lies far above them sits on the top edge.
  const highest = (chosen.length > 0 ? chosen : points).reduce((most, { value }) => Math.max(most, value), 1);
  const top = TICKS * Math.ceil((1.2 * highest) / TICKS);
  const x = (position: number): number => LEFT + position * (WIDTH - LEFT - 2 * MARGIN);
  const y = (value: number): number => MARGIN + (1 - Math.min(value / top, 1)) * (HEIGHT - BOTTOM - MARGIN);

  const axes = Array.from({ length: TICKS + 1 }, (_, i) => i / TICKS).flatMap((share) => [
    svg("line", { class: "grid", x1: x(0), x2: x(1), y1: y(share * top), y2: y(share * top) }),
    svg("text", { x: LEFT - 6, y: y(share * top) + 4, "text-anchor": "end" }, [String(share * top)]),
    svg("text", { x: x(share), y: y(0) + 15, "text-anchor": "middle" }, [`${100 * share}%`]),
  ]);
  const titles = [
    svg("text", { x: x(0.5), y: HEIGHT - 4, "text-anchor": "middle" }, ["position in the document"]),
    svg("text", { transform: `translate(12 ${y(top / 2)}) rotate(-90)`, "text-anchor": "middle" }, ["label"]),
  ];
  const runs: string[] = [];
  for (const { run = 0, position, value } of chosen) runs[run] = `${runs[run] ?? ""} ${x(position)},${y(value)}`;
  const dots = points.map((point) => {
    const look = point.run ? { class: "chosen", r: 4, fill: colourOf(point.foundBy) } : { class: "rejected", r: 2.5 };
    return svg("circle", {
      ...(look as object),
      cx: x(point.position),
      cy: y(point.value),
      "data-tip": describe(point),
    });
  });
  const chains = runs.flatMap((corners) => svg("polyline", { class: "chain", points: corners }));
  const key = (colour: string, text: string): Node =>
    html("span", {}, [html("i", { style: `color:${colour}` }, ["● "]), text]);
  const rejected = `${points.length - chosen.length + leftOut} not chosen${leftOut > 0 ? ` (the weakest ${leftOut} not drawn)` : ""}`;
  return html("figure", { id: "plot" }, [
    html("figcaption", {}, [
      html("b", {}, ["Marker candidates"]),
      ...steps.map((step) => key(colourOf(step), step)),
      key("#8c959f", rejected),
    ]),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, [...axes, ...titles, ...chains, ...dots]),
  ]);
}

function describe({ label, run, foundBy, weight, template, text }: Point): string {
  const verdict = run ? `chosen, run ${run}` : "not chosen";
  return `${label}: ${verdict}\nfound by ${foundBy}, weight ${weight.toFixed(2)}\ntemplate ${template}\n${text}`;
}
