const SAMPLE = 4096;
/** Random bytes have five times this share of control characters; text has next to none. */
const BINARY_SHARE = 0.02;
/** Room for the comments and scripts that may come before the first telling tag. */
const HTML_SAMPLE = 65536;

// Not `table`, `caption` or single letters: EDGAR's plain text has tags of these names.
const HTML_TAG = /<(?:!doctype\s+html|html|head|body|meta|div|p|br|hr|h[1-6]|font|span|pre|center|t[rdh]|[uo]l)[\s/>]/i;
const FIRST_HTML_TAG = /^<(?:!--|(?:style|script|title|[abi])[\s>])/i;
const HTML_NAME = /\.x?html?(?:\.gz)?$/i;
const HTML_OPENING = /^.{0,256}?<(?:!doctype\s+html|html)[\s>]/is;

export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  // Backspace and escape style terminal output, and Ctrl-Z ends a DOS file.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is sought
  const controls = sample.match(/[\0-\x07\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > 1 + sample.length * BINARY_SHARE;
}

/** Text that merely mentions a tag is plain: markup opens with one, or has a name that says so. */
export function sniffSyntax(text: string, filename: string): "html" | "xml" | "text" {
  const sample = text.slice(0, HTML_SAMPLE).trimStart();
  if (HTML_NAME.test(filename) && /<\/[a-z]|<br/i.test(sample) && !/<S>[ \t]+<C>/i.test(sample)) return "html";
  if (!sample.startsWith("<")) {
    // Saved pages may have a mail or HTTP header before them.
    return HTML_OPENING.test(sample) && /<\/html>$/i.test(text.slice(-SAMPLE).trimEnd()) ? "html" : "text";
  }
  if (FIRST_HTML_TAG.test(sample) || HTML_TAG.test(sample)) return "html";
  return /^<(?:\?xml|XML>|XBRL>)/i.test(sample) ? "xml" : "text";
}
