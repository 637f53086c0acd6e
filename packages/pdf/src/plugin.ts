import { type Plugin, withDefaults } from "@pagewise/core";
import { looksLikePdf } from "./file/header.ts";
import { openSource } from "./open-pdf.ts";

/** Reads PDFs. A source that is only named like one is accepted too, and then refused for what it is. */
export function pdfReader(options: Record<string, never> = {}): Plugin {
  withDefaults("pdf-reader", {}, options);
  return {
    name: "pdf-reader",
    reader: {
      accepts: ({ name, bytes }) => looksLikePdf(bytes) || /\.pdf(?:\.gz)?$/i.test(name),
      open: openSource,
    },
  };
}
