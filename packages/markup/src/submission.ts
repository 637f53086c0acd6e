import type { Metadata } from "@pagewise/core";

/** A document's place in the decoded text, and what its wrapper says of it. */
export interface Enclosure {
  from: number;
  to: number;
  sequence: number;
  type: string;
  filename: string;
}

export interface Submission {
  /** Without attachments and machine-readable data. */
  documents: Enclosure[];
  /** Whether the file ends inside a document. */
  isCutShort: boolean;
  metadata(): Metadata;
}

/** Room for the signed envelope before a submission, and for the fields before a document's text. */
const PREAMBLE = 2048;
const OPENING = /^\ufeff?[ \t]*<(?:(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|SUBMISSION>\s*<ACCESSION|DOCUMENT>\s*<TYPE>)/im;
const ATTACHMENT = /^\s*(?:<PDF>|begin [0-7]{3} \S)/i;
/** XBRL files, and the viewer's pages that EDGAR makes from them. */
const MACHINE_TYPE = /^(?:EX-10[01]\.[A-Z]{3}|XML|JSON|EXCEL|ZIP|GRAPHIC)$/i;

/** Each field's name in the public header, and in the tagged one of the dissemination feed. */
const HEADER_FIELDS = {
  accessionNumber: "ACCESSION NUMBER:|<ACCESSION-NUMBER>",
  formType: "CONFORMED SUBMISSION TYPE:|<TYPE>",
  filingDate: "FILED AS OF DATE:|<FILING-DATE>",
  period: "CONFORMED PERIOD OF REPORT:|<PERIOD>",
  company: "COMPANY CONFORMED NAME:|<CONFORMED-NAME>",
  cik: "CENTRAL INDEX KEY:|<CIK>",
};

/** Finds the documents of an EDGAR submission; undefined if the text is none. */
export function splitSubmission(text: string): Submission | undefined {
  const head = text.slice(0, PREAMBLE);
  const opening = OPENING.exec(head);
  // An XML file may have elements of the same names, but it closes them.
  if (!opening || /<\/TYPE>/i.test(head)) return undefined;
  const documents: Enclosure[] = [];
  const edges = /<(\/?)DOCUMENT>/gi;
  let headerEnd: number | undefined;
  let opened: number | undefined;
  let count = 0;
  const close = (start: number, end: number): void => {
    const document = enclosure(text, start, end, ++count);
    if (isText(text, document, count)) documents.push(document);
  };
  for (let edge = edges.exec(text); edge; edge = edges.exec(text)) {
    const opens = edge[1] === "";
    if (opens && !/^\s*<TYPE>/i.test(text.slice(edges.lastIndex, edges.lastIndex + 64))) continue;
    if (opened !== undefined) close(opened, edge.index);
    opened = opens ? edges.lastIndex : undefined;
    headerEnd ??= edge.index;
  }
  if (opened !== undefined) close(opened, text.length);
  if (count === 0) return undefined;
  return { documents, isCutShort: opened !== undefined, metadata: () => headerFields(text.slice(0, headerEnd)) };
}

function enclosure(text: string, start: number, end: number, place: number): Enclosure {
  const head = text.slice(start, Math.min(end, start + PREAMBLE));
  const opening = /<TEXT>/i.exec(head) ?? /^(?:\s*<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*)*/i.exec(head);
  const fields = head.slice(0, opening ? opening.index + opening[0].length : 0);
  const from = start + fields.length;
  const tailStart = Math.max(from, end - PREAMBLE);
  const closing = text.slice(tailStart, end).search(/<\/TEXT>\s*$/i);
  return {
    from,
    to: closing < 0 ? end : tailStart + closing,
    sequence: Number.parseInt(field(fields, "<SEQUENCE>"), 10) || place,
    type: field(fields, "<TYPE>"),
    filename: field(fields, "<FILENAME>"),
  };
}

function isText(text: string, { from, to, type }: Enclosure, place: number): boolean {
  if (place > 1 && MACHINE_TYPE.test(type)) return false;
  return !ATTACHMENT.test(text.slice(from, Math.min(to, from + PREAMBLE)));
}

function field(text: string, label: string): string {
  return new RegExp(`(?:${label})[ \\t]*([^<\\p{Cc}]*)`, "iu").exec(text)?.[1].trim() ?? "";
}

function headerFields(header: string): Metadata {
  const fields = Object.entries(HEADER_FIELDS).map(([name, label]) => [name, field(header, label)]);
  return Object.fromEntries(fields.filter(([, value]) => value !== ""));
}
