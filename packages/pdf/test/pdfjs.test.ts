// What the reader assumes of pdf.js and of our patch. Fonts, ciphers and cross-references have their own tests.
import { deflateSync } from "node:zlib";
import { PDF20 } from "pdfjs-dist/build/pdf.worker.mjs";
import { expect, it, vi } from "vitest";
import {
  Ascii85Stream,
  type DecodeStream,
  Dict,
  FlateStream,
  LZWStream,
  Ref,
  Stream,
  XRef,
} from "../src/pdfjs/index.ts";
import { hashPassword } from "../src/platform/crypto.node.ts";
import { pdfOf } from "./support.ts";

function drained(decoder: DecodeStream) {
  while (!decoder.eof) decoder.readBlock();
  return Buffer.from(decoder.buffer.subarray(0, decoder.bufferLength)).toString();
}

it("changes no global", () => {
  expect(globalThis).not.toHaveProperty("pdfjsWorker");
  expect(String(Reflect.get(Math, "sumPrecise"))).toMatch(/^undefined$|native code/);
});

it("resolves a dictionary's references through any resolver", () => {
  const dict = new Dict({ fetch: ({ num }) => num * 10, fetchIfRef: (value) => value });
  dict.set("A", [new Ref(4, 0), 5]);
  expect(dict.getArray("A")).toEqual([40, 5]);
});

it("decodes block by block", () => {
  const source = (data: Uint8Array) => new Stream(new Uint8Array(data));
  expect(drained(new FlateStream(source(deflateSync("tide")), 0))).toBe("tide");
  expect(drained(new Ascii85Stream(source(Buffer.from("FD,*)~>")), 0))).toBe("that");
  expect(drained(new LZWStream(source(Buffer.from("800b6050220c0c8501", "hex")), 0, 1))).toBe("-----A---B");
});

it("reads a cross-reference table, and gives up on a bad one without printing", () => {
  const warn = vi.spyOn(console, "warn");
  const bytes = pdfOf("");
  const readAt = (offset: number) => {
    const xref = new XRef(new Stream(bytes), null);
    xref.setStartXRef(offset);
    return { trailer: xref.readXRef(true), entries: xref.entries };
  };
  expect(readAt(bytes.indexOf("xref")).entries[1]).toEqual({ offset: 9, gen: 0, uncompressed: true });
  expect(readAt(20).trailer).toBeUndefined();
  expect(warn).not.toHaveBeenCalled();
});

it("hashes a password as Node's ciphers do", () => {
  for (const [password, userKey] of [
    [[], []],
    [[1, 2, 3], Array(48).fill(9)],
  ]) {
    const input = Uint8Array.from([...password, 5, 6, 7, 8, ...userKey]);
    expect(hashPassword?.(password, input, userKey)).toEqual(new PDF20()._hash(password, input, userKey));
  }
});
