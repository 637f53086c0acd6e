import type { PdfStream } from "../file/objects.ts";
import { Parser } from "../file/parser.ts";
import type { PdfFile } from "../file/pdf-file.ts";
import { FontStore } from "../fonts/font-store.ts";
import { ContentScanner } from "./content-scanner.ts";
import { StateStack } from "./graphics-state.ts";
import { TextPainter } from "./text-painter.ts";

/** What the pages of a document share. */
export class Workspace {
  readonly file: PdfFile;
  readonly fonts: FontStore;
  readonly painter: TextPainter;
  readonly scanner: ContentScanner;
  readonly states: StateStack = new StateStack();
  /** What is known of the forms that have been run. */
  readonly forms: WeakMap<PdfStream, KnownForm> = new WeakMap();
  private readonly parser: Parser;

  constructor(file: PdfFile) {
    this.file = file;
    this.fonts = new FontStore(file);
    this.scanner = new ContentScanner(file.limits);
    this.painter = new TextPainter(file.limits);
    this.parser = new Parser(new Uint8Array(), file, file.limits);
  }

  /** A parser for the dictionaries within the content that is being scanned. */
  contentParser(): Parser {
    this.parser.lexer.bytes = this.scanner.lexer.bytes;
    return this.parser;
  }
}

interface KnownForm {
  /** It only draws paths, so it is skipped unless drawings are wanted. */
  onlyPaths: boolean;
  /** Kept from its second run on. */
  content: Uint8Array | undefined;
}
