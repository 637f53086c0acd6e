import type { MappedPage } from "@pagewise/core";
import type { Summary } from "../src/inspect/data.ts";
import { embedded, html, tooltip } from "./dom.ts";
import { layerSwitches } from "./overlay.ts";
import { plot } from "./plot.ts";
import { sheets } from "./sheets.ts";

function pageTable(pages: readonly MappedPage[]): HTMLElement {
  const row = (cell: "th" | "td", values: unknown[]): HTMLElement =>
    html(
      "tr",
      {},
      values.map((value) => html(cell, {}, [String(value ?? "")])),
    );
  return html("table", {}, [
    row("th", ["Page", "Label", "Run", "Found by", "Confidence", "Bytes", "Marker"]),
    ...pages.map(({ page, label, run, foundBy, confidence, start, end, marker }) =>
      row("td", [page, label, run, foundBy, confidence.toFixed(2), `${start}-${end}`, marker?.text]),
    ),
  ]);
}

const summary: Summary = embedded("summary");
document.title = `${summary.name} - ${document.title}`;
document.body.append(
  html("header", {}, [html("h1", {}, [summary.name]), ...(summary.isPdf ? layerSwitches() : [])]),
  ...summary.warnings.map((warning) => html("p", { class: "warning" }, [warning])),
  plot(summary),
  summary.isPdf ? sheets(summary.pages) : pageTable(summary.pages),
  tooltip(),
);
