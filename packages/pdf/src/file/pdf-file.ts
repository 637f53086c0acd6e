import { type Limits, limitError } from "@pagewise/core";
import type { Decrypter } from "../pdfjs/encryption.ts";
import { type Dict, Ref, type Resolver } from "../pdfjs/index.ts";
import { findWord } from "./bytes.ts";
import { CONTAINED, type Entries, type Entry, FREE, PLAIN } from "./entries.ts";
import { decodeFilters } from "./filters.ts";
import { objectOffsets } from "./object-stream.ts";
import { asDict, asList, asName, asNumber, asStream, type PdfStream } from "./objects.ts";
import { Parser } from "./parser.ts";
import { RecentCache } from "./recent-cache.ts";
import { declaredEnd, type FoundObject, type Scan, scanFile } from "./scan.ts";

const CACHED_OBJECTS = 4096;
const CACHED_CONTAINERS = 128;
/** No sound object or page description holds this many zero bytes in a row. */
const HOLE_LENGTH = 256;

interface Container {
  parser: Parser;
  offsets: Map<number, number>;
  whole: boolean;
}

/** The objects of a file, parsed when they are asked for. Damage never throws; it is counted. */
export class PdfFile implements Resolver {
  readonly bytes: Uint8Array;
  readonly limits: Limits;
  /** Rises whenever a damaged object or stream is used: compare it before and after a piece of work. */
  faults = 0;
  private entries: Entries = new Map();
  private decrypter: Decrypter | undefined = undefined;
  private scanned: Scan | undefined = undefined;
  private found: Entries | undefined = undefined;
  private readonly parser: Parser;
  private readonly objects = new RecentCache<unknown>(CACHED_OBJECTS);
  private readonly containers = new RecentCache<Container>(CACHED_CONTAINERS);
  private readonly pinned = new Map<number, Dict>();
  private readonly damaged = new Set<number>();
  private readonly opening = new Set<number>();

  constructor(bytes: Uint8Array, limits: Limits) {
    this.bytes = bytes;
    this.limits = limits;
    this.parser = new Parser(bytes, this, limits);
  }

  /** Starts afresh with this index. Objects that it lacks or misplaces are searched for. */
  use(entries: Entries, decrypter: Decrypter | undefined): void {
    this.entries = entries;
    this.decrypter = decrypter;
    this.found = undefined;
    this.objects.clear();
    this.containers.clear();
    this.damaged.clear();
  }

  /** Lets go of objects that recent pages have not used. */
  trim(): void {
    this.objects.trim();
  }

  /** Fetches a dictionary and keeps it for good, so that it can be known by identity. */
  pin(value: unknown): Dict | undefined {
    const dict = asDict(this.fetchIfRef(value));
    if (dict && value instanceof Ref) this.pinned.set(value.num, dict);
    return dict;
  }

  fetchIfRef(value: unknown): unknown {
    return value instanceof Ref ? this.fetch(value) : value;
  }

  fetch({ num }: Ref): unknown {
    let value = this.objects.get(num);
    if (value === undefined) {
      value = this.pinned.get(num) ?? this.load(num);
      // An object may be just a reference to another.
      value = this.fetchOnce(value);
      this.objects.set(num, value);
    }
    this.countUse(num);
    return value;
  }

  /** Like `fetchIfRef`, for the many objects that are used once: keeping them would only slow the collector. */
  fetchOnce(value: unknown): unknown {
    if (!(value instanceof Ref)) return value;
    const object = this.load(value.num);
    this.countUse(value.num);
    return object;
  }

  /** The name under `key` in an object, where that can be seen without parsing it. It may be an inner dictionary's. */
  glance(value: unknown, key: string): string | undefined {
    if (!(value instanceof Ref)) return undefined;
    const entry = this.entries.get(value.num);
    if (entry?.type === PLAIN) {
      const isInPlace = entry.offset > 0 && this.parser.headerAt(entry.offset)?.num === value.num;
      return isInPlace ? this.parser.nameNear(entry.offset, key) : undefined;
    }
    const container = entry?.type === CONTAINED ? this.containerOf(entry.offset) : undefined;
    const offset = container?.offsets.get(value.num);
    return offset === undefined ? undefined : container?.parser.nameNear(offset, key);
  }

  /** Does work whose damage costs no text, so that it is not counted. */
  harmlessly<T>(work: () => T): T {
    const { faults } = this;
    const result = work();
    this.faults = faults;
    return result;
  }

  /** The decoded data of a stream, or as much of it as can be saved. */
  data(stream: PdfStream): Uint8Array {
    const { dict, ref } = stream;
    let raw = this.bytes.subarray(stream.start, this.endOf(stream));
    if (this.decrypter && !isLeftInClear(stream)) {
      // Decrypting would turn a hole into noise.
      if (hasHole(raw)) this.faults++;
      raw = this.decrypter.stream(raw, ref.num, ref.gen);
    }
    const { bytes, whole } = decodeFilters(raw, dict, this.limits);
    if (bytes.length > this.limits.decodedBytes) throw limitError("decodedBytes", this.limits, "a stream");
    if (!whole) this.faults++;
    return bytes;
  }

  /** The data of a content stream or CMap. Without a filter's checksum, only a hole shows an overwrite. */
  source(stream: PdfStream): Uint8Array {
    const bytes = this.data(stream);
    if (!stream.dict.has("Filter") && hasHole(bytes) && findWord(bytes, "BI") < 0) this.faults++;
    return bytes;
  }

  scan(): Scan {
    this.scanned ??= scanFile(new Parser(this.bytes, this, this.limits));
    return this.scanned;
  }

  /** Where a search of the file finds each object, in file order. Later versions replace earlier ones. */
  foundEntries(): Entries {
    if (this.found) return this.found;
    const found = new Map<number, Entry>();
    this.found = found;
    const { objects } = this.scan();
    const addPlain = ({ ref, offset, cutShort }: FoundObject): void => {
      if (!cutShort || !found.has(ref.num)) found.set(ref.num, { type: PLAIN, offset });
    };
    // An object stream may need any plain object, for its length.
    objects.forEach(addPlain);
    for (const object of objects) {
      const { container } = object;
      addPlain(object);
      if (!container) continue;
      const bytes = this.harmlessly(() => this.data(container));
      for (const num of objectOffsets(container, bytes).keys())
        found.set(num, { type: CONTAINED, offset: object.ref.num });
    }
    return found;
  }

  private countUse(num: number): void {
    if (this.damaged.size > 0 && this.damaged.has(num)) this.faults++;
  }

  private load(num: number): unknown {
    const entry = this.entries.get(num);
    if (entry?.type === FREE || entry?.offset === 0) return null;
    const value = entry && this.read(num, entry);
    if (value !== undefined) return value;
    const found = this.foundEntries().get(num);
    const recovered = found && this.read(num, found);
    if (recovered !== undefined) return recovered;
    // Under a sound index, a reference to an object that was never written just means null.
    if (entry || found || this.entries.size === 0 || this.scan().truncated) this.damaged.add(num);
    return null;
  }

  private read(num: number, entry: Entry): unknown {
    return entry.type === PLAIN ? this.readPlain(num, entry.offset) : this.readContained(num, entry.offset);
  }

  private readPlain(num: number, offset: number): unknown {
    const { parser, decrypter } = this;
    const ref = offset < 0 ? undefined : parser.headerAt(offset);
    if (ref?.num !== num) return undefined;
    parser.decrypt = decrypter && ((text) => decrypter.string(text, num, ref.gen));
    const value = parser.body(ref);
    const end = parser.lexer.pos;
    // Signatures and palettes are strings that may be full of zeros.
    const mayHaveHole = end - offset > HOLE_LENGTH && parser.longestString < HOLE_LENGTH;
    const isHoled = mayHaveHole && hasHole(this.bytes.subarray(offset, end + 1));
    const isCut =
      (parser.cutShort && value !== null) || (!asStream(value) && this.bytes.length - end < "endobj".length);
    if (isCut || isHoled) this.damaged.add(num);
    return value;
  }

  private readContained(num: number, containerNumber: number): unknown {
    const container = this.containerOf(containerNumber);
    const offset = container?.offsets.get(num);
    if (!container || offset === undefined) return undefined;
    const value = container.parser.valueAt(offset);
    if (container.parser.cutShort || !container.whole) this.damaged.add(num);
    return value;
  }

  private containerOf(num: number): Container | undefined {
    return this.containers.get(num) ?? this.openContainer(num);
  }

  private openContainer(num: number): Container | undefined {
    // A stream may claim to hold itself, or its own length.
    if (this.opening.has(num) || this.opening.size > this.limits.nesting) return undefined;
    this.opening.add(num);
    const { faults } = this;
    try {
      const stream = asStream(this.fetch(new Ref(num, 0)));
      if (!stream) return undefined;
      const bytes = this.data(stream);
      const offsets = objectOffsets(stream, bytes);
      const container = { parser: new Parser(bytes, this, this.limits), offsets, whole: this.faults === faults };
      this.containers.trim();
      this.containers.set(num, container);
      return container;
    } finally {
      this.opening.delete(num);
    }
  }

  private endOf(stream: PdfStream): number {
    const length = asNumber(this.harmlessly(() => stream.dict.get("Length")));
    const declared = declaredEnd(this.parser, stream, length);
    if (declared !== undefined) return declared;
    const objectEnd = findWord(this.bytes, "endobj", stream.start);
    const object = this.bytes.subarray(0, objectEnd < 0 ? undefined : objectEnd);
    const streamEnd = findWord(object, "endstream", stream.start);
    if (streamEnd < 0 && objectEnd < 0) this.faults++;
    return streamEnd < 0 ? object.length : streamEnd;
  }
}

function isLeftInClear({ dict }: PdfStream): boolean {
  return asName(asList(dict.get("Filter"))[0]) === "Crypt" && !dict.has("DecodeParms");
}

/** Whether a run of zeros has more data after it. */
function hasHole(bytes: Uint8Array): boolean {
  for (let start = bytes.indexOf(0); start >= 0; ) {
    let end = start;
    while (end < bytes.length && bytes[end] === 0) end++;
    if (end - start >= HOLE_LENGTH && end < bytes.length) return true;
    start = bytes.indexOf(0, end);
  }
  return false;
}
