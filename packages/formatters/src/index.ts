export { pageToJson } from "./json/page-to-json.ts";
export { jsonFormatter, ndjsonFormatter } from "./json/plugins.ts";
export * from "./markdown/index.ts";
export { pageToText, textFormatter } from "./text/text.ts";
