import type { PluginFactory } from "@pagewise/core";
import { printedContents } from "./contents/printed-contents.ts";
import { formItems } from "./items/form-items.ts";
import { pdfOutline } from "./outline.ts";
import { styledHeadings } from "./styled-headings.ts";

export { findPrintedContents, printedContents } from "./contents/printed-contents.ts";
export { type FormItemsOptions, findFormItems, formItems } from "./items/form-items.ts";
export { type FormItem, type Forms, SEC_FORMS } from "./items/forms.ts";
export { contentsOf, listSections } from "./merge.ts";
export { findOutlineHeadings, pdfOutline } from "./outline.ts";
export { PageLines } from "./page-lines.ts";
export { findSection } from "./query.ts";
export { findStyledHeadings, styledHeadings } from "./styled-headings.ts";

/** The surest evidence comes first: each finder only divides the sections of those before it. */
export const sectionPlugins: readonly PluginFactory[] = [formItems, pdfOutline, printedContents, styledHeadings];
