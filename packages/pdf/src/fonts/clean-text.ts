/** Latin and Armenian ligatures, and Hebrew and Arabic presentation forms. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]/g;
/** Control characters, lone surrogates, the byte order mark and non-characters. */
const NOT_TEXT = /[^ -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffc\u{10000}-\u{10ffff}]/gu;

/** Text as it leaves the reader: base letters, plain spaces, and no control characters or lone surrogates. */
export function cleanText(text: string): string {
  if (text.length === 1 && ((text >= " " && text <= "~") || (text >= "\xa0" && text < "\ud800"))) return text;
  return text
    .replace(/[\t-\r]/g, " ")
    .replace(NOT_TEXT, "")
    .replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").trimStart());
}
