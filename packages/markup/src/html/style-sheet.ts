import { Hint } from "@pagewise/core";
import { parseStyle } from "./css.ts";
import { createStyle, Layout, type Style } from "./format.ts";

const SIMPLE_SELECTOR = /^(?:[a-z][a-z\d]*)?(?:\.[\w-]+)?$/;
const PAGE_CLASS = /^(?:x-ebookmaker-)?(?:(?:page|pg)[-_]?(?:num|number|no|nr|mark|marker)[a-z\d]?|folio|pb|pn)$/;
/** On a block element, these names mean the page itself or its first heading. */
const SPAN_PAGE_CLASS = /^(?:page|pg|newpage|page-?break)$/;
const PAGE_NUMBER_STYLE = createStyle({ formatOn: Hint.pageClass, layoutOn: Layout.spaceBefore | Layout.spaceAfter });
const NO_STYLES: readonly Style[] = [];
/** Bounds the work per element, however often a sheet repeats a selector. */
const MOST_RULES_PER_SELECTOR = 8;

/** A document's styles: its `style` attributes, and the rules for `tag`, `.class` and `tag.class`. */
export class StyleSheet {
  private readonly rules = new Map<string, Style[]>();
  private readonly inline = new Map<string, Style>();

  /** Takes in the text of a `<style>` element. */
  add(css: string): void {
    const pieces = css.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, "").split(/([{}])/);
    const preludes: string[] = [];
    for (let i = 1; i < pieces.length; i += 2) {
      const text = pieces[i - 1];
      if (pieces[i] === "{")
        preludes.push(
          text
            .slice(text.lastIndexOf(";") + 1)
            .trim()
            .toLowerCase(),
        );
      else this.addRule(preludes.pop() ?? "", text, preludes.at(-1));
    }
  }

  ofAttribute(css: string): Style {
    let style = this.inline.get(css);
    if (!style) {
      style = parseStyle(css);
      this.inline.set(css, style);
    }
    return style;
  }

  /** The styles for an element, weakest first. */
  ofElement(tag: string, classes: string): readonly Style[] {
    if (classes === "") return this.rules.get(tag) ?? NO_STYLES;
    const names = classes.toLowerCase().split(/\s+/);
    const selectors = [tag, ...names.map((name) => `.${name}`), ...names.map((name) => `${tag}.${name}`)];
    const styles = selectors.flatMap((selector) => this.rules.get(selector) ?? []);
    const isPageNumber = names.some((name) => PAGE_CLASS.test(name) || (tag === "span" && SPAN_PAGE_CLASS.test(name)));
    return isPageNumber ? [...styles, PAGE_NUMBER_STYLE] : styles;
  }

  private addRule(selectors: string, declarations: string, condition: string | undefined): void {
    let style = parseStyle(declarations);
    // Rules for print or for small screens say where pages break, but not what the reader sees.
    if (condition !== undefined && !/^@media (?:screen|all)$/.test(condition)) {
      style = createStyle({ layoutOn: style.layoutOn & (Layout.breakBefore | Layout.breakAfter) });
    }
    for (const selector of selectors.split(",").map((part) => part.trim())) {
      if (selector === "" || !SIMPLE_SELECTOR.test(selector)) continue;
      this.rules.set(selector, [...(this.rules.get(selector) ?? []), style].slice(-MOST_RULES_PER_SELECTOR));
    }
  }
}
