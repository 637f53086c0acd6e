const SAMPLE = 4096;
/** Random bytes have five times this share of control characters; text has next to none. */
const BINARY_SHARE = 0.02;
/** Room for the comments and scripts that may come before the first telling tag. */
const HTML_SAMPLE = 65536;

// Not `table`, `caption` or `s`: EDGAR's plain text has tags of these names.
const HTML_TAG =
  /<(?:!doctype\s+html|html|head|body|meta|div|p|br|hr|h[1-6]|font|span|pre|center|t[rdh]|[uo]l|[abi])[\s/>]/i;
const HTML_OPENING = /^.{0,256}?<(?:!doctype\s+html|html)[\s>]/is;

export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  // Backspace and escape style terminal output, and Ctrl-Z ends a DOS file.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is sought
  const controls = sample.match(/[\0-\x07\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > sample.length * BINARY_SHARE;
}

/** Text that merely mentions a tag is plain: markup opens with one, or has a name that says so. */
export function sniffSyntax(text: string, filename: string): "html" | "xml" | "text" {
  const sample = text.slice(0, HTML_SAMPLE).trimStart();
  if (/\.x?html?(?:\.gz)?$/i.test(filename) && /<\/[a-z]|<br/i.test(sample) && !sample.startsWith("<")) return "html";
  if (!sample.startsWith("<"))
    return HTML_OPENING.test(sample) && /<\/html>\s*$/i.test(text.slice(-SAMPLE)) ? "html" : "text";
  if (HTML_TAG.test(sample) || /^<(?:!--|style|script|title)/i.test(sample)) return "html";
  return /^<(?:\?xml|XML>|XBRL>)/i.test(sample) ? "xml" : "text";
}
