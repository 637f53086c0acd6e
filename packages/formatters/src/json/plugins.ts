import type { PageWriter, Plugin } from "@pagewise/core";
import { pageToJson } from "./page-to-json.ts";

/** pdftext's list of pages. */
export function jsonFormatter(): Plugin {
  return jsonPlugin("json", { head: "[", separator: ",\n", page: pageToJson, end: () => "]\n" });
}

/** One page per line. */
export function ndjsonFormatter(): Plugin {
  return jsonPlugin("ndjson", { page: (page) => `${pageToJson(page)}\n` });
}

function jsonPlugin(format: string, writer: PageWriter): Plugin {
  return {
    name: format,
    formatter: { format, extension: `.${format}`, parallel: true, needs: () => ["links"], start: () => writer },
  };
}
