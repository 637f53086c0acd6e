import { type Limits, limitError } from "@pagewise/core";
import { decompress } from "#compression";
import { attempt } from "../on-demand.ts";
import {
  Ascii85Stream,
  AsciiHexStream,
  type DecodeStream,
  type Dict,
  FlateStream,
  LZWStream,
  PredictorStream,
  RunLengthStream,
  Stream,
} from "../pdfjs/index.ts";
import { asDict, asList, asName, asNumber } from "./objects.ts";

export interface Decoded {
  bytes: Uint8Array;
  /** False if the bytes are only what could be saved. */
  whole: boolean;
}

const ZLIB_HEADER = [0x78, 0x9c];
const CHECKSUM_LENGTH = 4;
/** How many stray bytes, such as a line end, may follow a checksum. */
const CHECKSUM_SLACK = 8;
const ADLER_MODULUS = 65521;

/** Undoes the filters that `dict` names. Image filters are not among them. */
export function decodeFilters(data: Uint8Array, dict: Dict, limits: Limits): Decoded {
  const filters = asList(dict.getArray("Filter"));
  const parameters = asList(dict.getArray("DecodeParms"));
  let bytes = data;
  let whole = true;
  for (let i = 0; i < filters.length && bytes.length > 0; i++) {
    const options = asDict(parameters[i]);
    let step = decodeFilter(asName(filters[i]), bytes, options, limits);
    whole &&= step.whole;
    if (options && (asNumber(options.get("Predictor")) ?? 1) > 1) {
      const predicted = new Stream(step.bytes);
      step = drain(() => new PredictorStream(predicted, step.bytes.length, options), limits);
      whole &&= step.whole;
    }
    bytes = step.bytes;
  }
  return { bytes, whole };
}

function decodeFilter(name: string | undefined, data: Uint8Array, options: Dict | undefined, limits: Limits): Decoded {
  switch (name) {
    case "FlateDecode":
    case "Fl":
      return decompressed("flate", data, limits) ?? salvageFlate(data, limits);
    case "BrotliDecode":
      return decompressed("brotli", data, limits) ?? { bytes: new Uint8Array(), whole: false };
    case "LZWDecode":
    case "LZW":
      return drain(() => new LZWStream(new Stream(data), 0, asNumber(options?.get("EarlyChange")) ?? 1), limits);
    case "ASCII85Decode":
    case "A85":
      return drain(() => new Ascii85Stream(new Stream(data), data.length), limits);
    case "ASCIIHexDecode":
    case "AHx":
      return drain(() => new AsciiHexStream(new Stream(data), data.length), limits);
    case "RunLengthDecode":
    case "RL":
      return drain(() => new RunLengthStream(new Stream(data), data.length), limits);
    case "Crypt":
      return { bytes: data, whole: true };
    default:
      return { bytes: new Uint8Array(), whole: false };
  }
}

function decompressed(format: "flate" | "brotli", data: Uint8Array, limits: Limits): Decoded | undefined {
  const bytes = decompress(format, data, limits.decodedBytes);
  if (bytes === "too-large") throw tooLarge(limits);
  return bytes === "damaged" ? undefined : { bytes, whole: true };
}

/** Inflates as far as it can. A bad header or a missing checksum loses nothing; a wrong checksum does. */
function salvageFlate(data: Uint8Array, limits: Limits): Decoded {
  const mended = new Uint8Array(Math.max(data.length, ZLIB_HEADER.length));
  mended.set(data);
  mended.set(ZLIB_HEADER);
  const source = new Stream(mended);
  const { bytes, whole } = drain(() => new FlateStream(source, data.length), limits);
  const unread = source.getBytes().length;
  const tail = data.subarray(Math.max(0, data.length - unread - CHECKSUM_LENGTH));
  return { bytes, whole: whole && (unread < CHECKSUM_LENGTH - 1 || holdsChecksum(tail, bytes)) };
}

function holdsChecksum(tail: Uint8Array, bytes: Uint8Array): boolean {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  const expected = [high >> 8, high & 0xff, low >> 8];
  for (let at = 0; at < CHECKSUM_SLACK; at++) if (expected.every((byte, i) => tail[at + i] === byte)) return true;
  return false;
}

/** Runs one of pdf.js's decoders up to its end, an error or the limit. */
function drain(create: () => DecodeStream, limits: Limits): Decoded {
  const decoder = attempt(create);
  if (!decoder) return { bytes: new Uint8Array(), whole: false };
  const grow = decoder.ensureBuffer.bind(decoder);
  let reached = 0;
  decoder.ensureBuffer = (size) => {
    if (size > limits.decodedBytes) throw tooLarge(limits);
    reached = size;
    return grow(size);
  };
  const whole = attempt(() => {
    while (!decoder.eof) decoder.readBlock();
    return true;
  });
  if (whole) return { bytes: decoder.buffer.subarray(0, decoder.bufferLength), whole };
  // The block that failed is in the buffer but not yet counted; zeros follow it.
  let end = decoder.buffer.length;
  while (end > Math.min(reached, decoder.bufferLength) && decoder.buffer[end - 1] === 0) end--;
  return { bytes: decoder.buffer.subarray(0, end), whole: false };
}

function tooLarge(limits: Limits): Error {
  return limitError("decodedBytes", limits, "a decoded stream");
}
