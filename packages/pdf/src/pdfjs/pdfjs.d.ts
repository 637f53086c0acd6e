// All that this package uses of pdf.js. patches/ exports it, and test/pdfjs.test.ts holds it to these types.

declare module "pdfjs-dist/build/pdf.worker.mjs" {
  export class Name {
    constructor(name: string);
    readonly name: string;
  }

  export class Ref {
    constructor(num: number, gen: number);
    readonly num: number;
    readonly gen: number;
  }

  export interface Resolver {
    fetch(ref: Ref): unknown;
    fetchIfRef(value: unknown): unknown;
  }

  export class Dict {
    constructor(resolver: Resolver | null);
    assignXref(resolver: Resolver): void;
    /** Follows a reference. */
    get(key: string, otherKey?: string): unknown;
    /** Also follows the references within an array. */
    getArray(key: string): unknown;
    getRaw(key: string): unknown;
    getKeys(): Iterable<string>;
    has(key: string): boolean;
    set(key: string, value: unknown): void;
  }

  export class NameTree {
    constructor(root: unknown, resolver: Resolver);
    getAll(raw?: boolean): Map<unknown, unknown>;
  }
  export class NumberTree extends NameTree {}

  export class Stream {
    constructor(bytes: Uint8Array, start?: number, length?: number, dict?: Dict);
    readonly dict: Dict;
    getBytes(): Uint8Array;
  }

  export class DecodeStream {
    constructor(source: Stream, sizeHint: number);
    readonly buffer: Uint8Array;
    readonly bufferLength: number;
    readonly eof: boolean;
    readBlock(): void;
    ensureBuffer(size: number): Uint8Array;
  }
  export class Ascii85Stream extends DecodeStream {}
  export class AsciiHexStream extends DecodeStream {}
  export class RunLengthStream extends DecodeStream {}
  export class FlateStream extends DecodeStream {}
  export class LZWStream extends DecodeStream {
    constructor(source: Stream, sizeHint: number, earlyChange: number);
  }
  export class PredictorStream extends DecodeStream {
    constructor(source: Stream, sizeHint: number, parameters: Dict);
  }

  export class XRef {
    constructor(file: Stream, manager: null);
    /** The offsets of the sections still to read, the current one first. */
    readonly startXRefQueue: number[];
    setStartXRef(offset: number): void;
    /** Reads the chain of sections, passing over bad ones, and returns the newest trailer. */
    readXRef(quiet: true): Dict | undefined;
    /** Gets the stream still encoded, as the patch leaves filters to us. */
    processXRefStream(stream: Stream): Dict;
    processXRefTable(): Dict;
  }

  export interface Cipher {
    decryptBlock(data: Uint8Array, last: true): Uint8Array;
  }
  export class AES128Cipher implements Cipher {
    /** The key schedule, which starts with the key. */
    readonly _key: Uint8Array;
    decryptBlock(data: Uint8Array, last: true): Uint8Array;
  }
  export class AES256Cipher extends AES128Cipher {}

  /** The password checks of revision 6. */
  export class PDF20 {
    _hash(password: ArrayLike<number>, input: Uint8Array, userKey: ArrayLike<number>): Uint8Array;
  }

  export class CipherTransformFactory {
    /** Throws an error named `PasswordException` if the password does not open the file. */
    constructor(encrypt: Dict, fileId: string, password: string | undefined);
    createCipherTransform(
      num: number,
      gen: number,
    ): { StreamCipherConstructor: new () => Cipher; decryptString(text: string): string };
  }

  /** Targets are CIDs, or UTF-16BE with one byte per character. */
  export interface CMapSink {
    vertical: boolean;
    addCodespaceRange(length: number, low: number, high: number): void;
    mapOne(code: number, target: number | string): void;
    mapCidRange(low: number, high: number, cid: number): void;
    mapBfRange(low: number, high: number, target: string): void;
  }
  export class BinaryCMapReader {
    process(data: Uint8Array, sink: CMapSink, extend: (parent: string) => Promise<void>): Promise<unknown>;
  }

  export class CFFParser {
    constructor(program: Stream, properties: object, analyseAccents: false);
    parse(): {
      charset: { charset: (string | number)[] };
      /** Glyph numbers by code; null in a CID-keyed font. */
      encoding: { encoding: Record<number, number> } | null;
    };
    parseCharStrings(): object;
  }

  export class Type1Parser {
    constructor(program: Stream, encrypted: false, analyseAccents: false);
    extractFontHeader(properties: { builtInEncoding?: string[] | null }): void;
  }

  export const MacStandardGlyphOrdering: readonly string[];
  export function clearPrimitiveCaches(): void;
  export function getEncoding(name: string): readonly string[] | null;
  export function getGlyphsUnicode(): Record<string, number | undefined>;
  export function getDingbatsGlyphsUnicode(): Record<string, number | undefined>;
  export function getGlyphMapForStandardFonts(): Record<number, number | undefined>;
  export function getStandardFontName(name: string): string | undefined;
  export function getMetrics(): Record<string, number | (() => Record<string, number | undefined>) | undefined>;
  export function stringToPDFString(bytes: string): string;
  export function toRomanNumerals(value: number, lowerCase: boolean): string;
}

declare module "#generated/cmap-index" {
  /** Each module holds a binary CMap in base64. */
  const loaders: ReadonlyMap<string, () => Promise<{ default: string }>>;
  export default loaders;
}

declare module "#generated/glyph-lists" {
  /** Sorted names with spaces between them, and four hexadecimal digits for each. */
  export interface GlyphList {
    names: string;
    units: string;
  }
  export const adobe: GlyphList;
  export const dingbats: GlyphList;
}
