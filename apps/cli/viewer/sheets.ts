import type { MappedPage } from "@pagewise/core";
import type { Sheet } from "../src/inspect/data.ts";
import { embedded, html } from "./dom.ts";
import { overlay } from "./overlay.ts";
import type { paint } from "./painter.ts";

/** Set by painter.js, which only a PDF's page includes. */
declare const painter: { paint: typeof paint };

/** An empty frame for every page. Only those near the window are drawn, so long documents stay quick. */
export function sheets(pages: readonly MappedPage[]): HTMLElement {
  const sizes = embedded<number[][]>("sizes");
  const frames = new Map<Element, MappedPage>();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const page = frames.get(target);
        if (page && isIntersecting) draw(target, page, sizes[page.page]);
        else target.replaceChildren();
      }
    },
    { rootMargin: "600px" },
  );
  const figures = pages.map((page) => {
    const frame = html("div", { class: "sheet", style: `aspect-ratio:${sizes[page.page].join("/")}` });
    frames.set(frame, page);
    observer.observe(frame);
    return html("figure", { id: `page-${page.page}` }, [html("figcaption", {}, [captionOf(page)]), frame]);
  });
  return html("main", {}, figures);
}

function draw(frame: Element, page: MappedPage, size: number[]): void {
  const canvas = html("canvas");
  frame.replaceChildren(canvas, overlay(embedded<Sheet>(`sheet-${page.page}`), page, size));
  painter.paint(page.page, canvas).then(
    () => canvas.classList.add("painted"),
    (error) => canvas.replaceWith(html("p", { class: "warning" }, [`pdf.js cannot draw this page: ${error.message}`])),
  );
}

function captionOf({ page, label, foundBy, confidence }: MappedPage): string {
  return `Page ${page}: ${label === null ? "no printed number" : `printed ${label} (${foundBy}, confidence ${confidence.toFixed(2)})`}`;
}
