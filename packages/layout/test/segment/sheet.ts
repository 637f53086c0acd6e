import {
  type Context,
  createContext,
  type Font,
  GlyphBuffer,
  type GlyphPage,
  joinLines,
  type Page,
  type Plugin,
} from "@pagewise/core";
import { segmentPlugins } from "../../src/segment/index.ts";

export interface Pen {
  size?: number;
  bold?: boolean;
  monospace?: boolean;
  angle?: number;
  vertical?: boolean;
  invisible?: boolean;
  /** In em: each glyph's width, the space added after it, and the gap left for "_" in the text. */
  width?: number;
  tracking?: number;
  gap?: number;
}

/** A made-up page whose glyphs are half an em wide. */
export class Sheet {
  readonly glyphs = new GlyphBuffer();
  readonly page: GlyphPage = {
    page: 0,
    width: 600,
    height: 800,
    rotation: 0,
    glyphs: this.glyphs,
    links: [],
    refs: [],
    flags: [],
  };
  readonly #styles = new Map<string, number>();

  /** Paints text from a point on its baseline. An array gives the text of each glyph. */
  write(x: number, y: number, text: string | string[], pen: Pen = {}) {
    const { size = 10, width = 0.5, tracking = 0, gap = 0.25 } = pen;
    const style = this.#styleOf(pen);
    const { directionX, directionY } = this.glyphs.styles[style];
    let along = 0;
    for (const glyph of text) {
      if (glyph !== "_") this.glyphs.add(glyph, x + along * directionX, y + along * directionY, width * size, style);
      along += (glyph === "_" ? gap : width + tracking) * size;
    }
    return this;
  }

  /** Paints lines 1.2 em apart. */
  column(x: number, y: number, lines: string[], pen: Pen = {}) {
    for (const [i, line] of lines.entries()) this.write(x, y + 1.2 * (pen.size ?? 10) * i, line, pen);
    return this;
  }

  /** Tags what is painted next. */
  tag(order: number, type = "P") {
    this.page.tags ??= [];
    this.page.tags.push({ start: this.glyphs.count, tag: { type, element: order, order } });
    return this;
  }

  read(parts: Partial<Context> = {}, plugins: Plugin[] = segmentPlugins.map((factory) => factory())): Page {
    const context = createContext(parts);
    for (const plugin of plugins) plugin.glyphPass?.(this.page, context);
    const blocks = plugins.flatMap((plugin) => plugin.segmenter?.(this.page, context) ?? []);
    const page: Page = {
      page: 0,
      bbox: [0, 0, 600, 800],
      width: 600,
      height: 800,
      rotation: 0,
      blocks,
      refs: [],
      flags: [],
    };
    for (const plugin of plugins) plugin.pagePass?.(page, context);
    return page;
  }

  /** Each block's text. */
  texts(parts: Partial<Context> = {}) {
    return this.read(parts).blocks.map((block) => joinLines(block.lines, "\n"));
  }

  spans(parts: Partial<Context> = {}) {
    return spansIn(this.read(parts));
  }

  #styleOf({ size = 10, bold = false, monospace = false, angle = 0, vertical = false, invisible = false }: Pen) {
    const key = [size, bold, monospace, angle, vertical, invisible].join();
    if (!this.#styles.has(key)) {
      const name = bold ? "Bold" : "Plain";
      const font: Font = { name, size, weight: bold ? 700 : 400, flags: 0, bold, italic: false, monospace };
      const radians = ((vertical ? 90 : angle) * Math.PI) / 180;
      const [directionX, directionY] = [Math.cos(radians), Math.sin(radians)].map((v) => Math.round(v * 1e9) / 1e9 + 0);
      const [ascent, descent] = vertical ? [size / 2, size / 2] : [0.8 * size, 0.2 * size];
      this.#styles.set(key, this.glyphs.styles.length);
      this.glyphs.styles.push({
        font,
        directionX,
        directionY,
        rotation: angle,
        ascent,
        descent,
        spaceWidth: 0,
        vertical,
        invisible,
      });
    }
    return this.#styles.get(key) as number;
  }
}

export function spansIn(page: Page) {
  return page.blocks.flatMap((block) => block.lines.flatMap((line) => line.spans));
}
