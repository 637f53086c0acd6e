/** Latin and Armenian ligatures, and Hebrew and Arabic presentation forms. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]/g;
const NOT_TEXT = /[\p{Cc}\p{Cs}\ufeff\ufffd-\uffff]/gu;

/** Text as it leaves the reader: base letters, plain spaces, and no control characters or lone surrogates. */
export function cleanText(text: string): string {
  if (text.length === 1 && text >= " " && text <= "~") return text;
  return text
    .replace(/[\t-\r]/g, " ")
    .replace(NOT_TEXT, "")
    .replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").trimStart());
}
