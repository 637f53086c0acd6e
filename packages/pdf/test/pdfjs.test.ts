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

it("follows the chain of index sections, and gives up on a bad one without printing", () => {
  const warn = vi.spyOn(console, "warn");
  const bytes = Buffer.from("junk xref 0 0 xref 0 0");
  const visited = [];
  class Chain extends XRef {
    processXRefTable() {
      visited.push(this.startXRefQueue[0]);
      const trailer = new Dict(null);
      if (visited.length === 1) trailer.set("Prev", 5);
      return trailer;
    }
  }
  const readAt = (offset: number) => {
    const xref = new Chain(new Stream(bytes), null);
    xref.setStartXRef(offset);
    return xref.readXRef(true);
  };
  expect(readAt(14).get("Prev")).toBe(5);
  expect(visited).toEqual([14, 5]);
  expect(readAt(0)).toBeUndefined();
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
