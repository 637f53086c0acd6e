import {
  type Block,
  type ByteRange,
  type Context,
  indexSourceText,
  type LineIndex,
  limitError,
  type Metadata,
  PagewiseError,
  type SourceText,
  stringSource,
  type TextDocument,
  type TextPart,
} from "@pagewise/core";
import { decodeSource } from "./decode.ts";
import { htmlBlocks } from "./html/blocks.ts";
import { indexFlow } from "./html/line-index.ts";
import { htmlTitle, xbrlDocumentType } from "./html/metadata.ts";
import { walkHtml } from "./html/walker.ts";
import { plainBlocks } from "./plain-blocks.ts";
import { rawLines, withoutAttributes } from "./raw.ts";
import { isBinary, sniffSyntax } from "./sniff.ts";
import { type Enclosure, splitSubmission } from "./submission.ts";

interface Content {
  isMarkup: boolean;
  index: LineIndex;
  blocks(range: ByteRange): Block[];
}

export async function readDocument(input: Uint8Array | string, context: Context): Promise<TextDocument> {
  if (input.length > context.limits.markupBytes) throw limitError("markupBytes", context.limits, "the file's size");
  const source = typeof input === "string" ? stringSource(input) : await decodeSource(input);
  const { text } = source;
  if (!/\S/.test(text)) throw new PagewiseError("unsupported", "the file is empty");
  if (isBinary(text)) {
    const causes = "it holds binary data, or UTF-16 without a byte order mark";
    throw new PagewiseError("unsupported", `not a PDF, HTML or text file: ${causes}`);
  }
  const submission = splitSubmission(text);
  const whole = { from: 0, to: text.length, sequence: 1, type: "", filename: context.source.name };
  const documents = submission?.documents ?? [whole];
  if (documents.length === 0) {
    throw new PagewiseError("unsupported", "the submission holds only uuencoded attachments, and no text document");
  }
  if (submission?.isCutShort) {
    const message = "the submission ends inside a document, so the file may be cut short";
    context.report({ severity: "warning", code: "unclosed-document", message });
  }
  return {
    kind: "text",
    parts: documents.map((document) => lazyPart(source, document, submission !== undefined, context)),
    metadata: () => ({ ...titleOf(text, documents[0]), ...submission?.metadata() }),
  };
}

function titleOf(text: string, { from, to, filename }: Enclosure): Metadata {
  const own = text.slice(from, to);
  const title = sniffSyntax(own, filename) === "html" ? htmlTitle(own) : "";
  return title ? { title } : {};
}

/** A document is not read until something asks for its text. */
function lazyPart(source: SourceText, document: Enclosure, isFiling: boolean, context: Context): TextPart {
  let content: Content | undefined;
  const read = (): Content => {
    content ??= readContent(source, document, isFiling, context);
    return content;
  };
  return {
    sequence: document.sequence,
    type: isFiling ? document.type : xbrlDocumentType(source.text),
    lineIndex: () => read().index,
    blocks: (range) => read().blocks(range),
    raw(range, cleanXml) {
      const lines = rawLines(source, read().index, range);
      return cleanXml && read().isMarkup ? withoutAttributes(lines) : lines;
    },
  };
}

function readContent(source: SourceText, document: Enclosure, isFiling: boolean, context: Context): Content {
  const { from, to, filename } = document;
  const syntax = sniffSyntax(source.text.slice(from, to), filename);
  if (syntax === "text") {
    const index = indexSourceText(source, from, to, isFiling);
    return { isMarkup: false, index, blocks: (range) => plainBlocks(source, index, range) };
  }
  const keepHidden = context.options.keepHidden ?? false;
  const flow = walkHtml(source.text, from, to, { isXml: syntax === "xml", keepHidden });
  return {
    isMarkup: true,
    index: indexFlow(flow, source, from, to),
    blocks: (range) => htmlBlocks(flow, source, range),
  };
}
