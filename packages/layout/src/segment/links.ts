import { containsPoint, type Link } from "@pagewise/core";

const MOST_BANDS = 1024;

/** A page's links, filed by height so that a glyph is tested only against those beside it. */
export class LinkIndex {
  readonly #bands: Link[][];
  readonly #bandHeight: number;

  constructor(links: readonly Link[], pageHeight: number) {
    this.#bands = Array.from({ length: Math.min(4 * links.length, MOST_BANDS) }, () => []);
    this.#bandHeight = pageHeight / this.#bands.length;
    for (const link of links) {
      const last = this.#bandAt(link.bbox[3]);
      for (let band = this.#bandAt(link.bbox[1]); band <= last; band++) this.#bands[band].push(link);
    }
  }

  /** The target of the link at a point, or "". */
  urlAt(x: number, y: number): string {
    const links = this.#bands[this.#bandAt(y)];
    for (let i = 0; i < links.length; i++) if (containsPoint(links[i].bbox, x, y)) return links[i].url;
    return "";
  }

  /** Whether there is surely no link at this height. */
  isClearAt(y: number): boolean {
    return this.#bands[this.#bandAt(y)].length === 0;
  }

  #bandAt(y: number): number {
    return Math.max(0, Math.min(this.#bands.length - 1, (y / this.#bandHeight) | 0));
  }
}
