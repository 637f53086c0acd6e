import { createCipheriv, createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { edited, pdfOfObjects, read, stream, textAt } from "./support.ts";

// Encrypts as the standard security handler does: revision 2 (RC4) and revision 5 (AES-256).

const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const hash = (name: string, ...parts: Uint8Array[]) => createHash(name).update(Buffer.concat(parts)).digest();
const hex = (...parts: Uint8Array[]) => `<${Buffer.concat(parts).toString("hex")}>`;

function rc4(key: Uint8Array, data: Uint8Array) {
  const box = Array.from({ length: 256 }, (_, i) => i);
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + box[i] + key[i % key.length]) & 0xff;
    [box[i], box[j]] = [box[j], box[i]];
  }
  let j = 0;
  return Uint8Array.from(data, (byte, at) => {
    const i = (at + 1) & 0xff;
    j = (j + box[i]) & 0xff;
    [box[i], box[j]] = [box[j], box[i]];
    return byte ^ box[(box[i] + box[j]) & 0xff];
  });
}

function aes(key: Uint8Array, data: Uint8Array, padded: boolean) {
  const cipher = createCipheriv("aes-256-cbc", key, Buffer.alloc(16)).setAutoPadding(padded);
  return Buffer.concat([cipher.update(data), cipher.final()]);
}

function rc4Handler(password: string) {
  const owner = Buffer.alloc(32, 1);
  const padded = Buffer.concat([Buffer.from(password), PADDING]).subarray(0, 32);
  const key = hash("md5", padded, owner, Buffer.alloc(4, 0xff), Buffer.from("id")).subarray(0, 5);
  return {
    entries: `/V 1/R 2/O${hex(owner)}/U${hex(rc4(key, PADDING))}`,
    encrypt: (text: string, num: number) =>
      rc4(hash("md5", key, Uint8Array.of(num, 0, 0, 0, 0)).subarray(0, 10), Buffer.from(text)),
  };
}

function aesHandler(password: string) {
  const key = Buffer.alloc(32, 7);
  const salt = Buffer.alloc(8, 3);
  const digest = hash("sha256", Buffer.from(password), salt);
  const filters = "/CF<</StdCF 6 0 R>>/StmF/StdCF/StrF/StdCF";
  const unused = `/O${hex(Buffer.alloc(48))}/OE${hex(Buffer.alloc(32))}/Perms${hex(Buffer.alloc(16))}`;
  return {
    entries: `/V 5/R 5/Length 256${filters}${unused}/U${hex(digest, salt, salt)}/UE${hex(aes(digest, key, false))}`,
    encrypt: (text: string) => Buffer.concat([Buffer.alloc(16), aes(key, Buffer.from(text), true)]),
  };
}

describe.each([rc4Handler, aesHandler])("$name", (handler) => {
  function locked(password: string, text = "private") {
    const { entries, encrypt } = handler(password);
    const objects = [
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Count 1/Kids[<</Type/Page/Contents 3 0 R>>]>>",
      stream(encrypt(textAt(9, 20, text), 3)),
      `<</Title${hex(encrypt("Ledger", 4))}>>`,
      `<</Filter/Standard/P -1${entries}>>`,
      "<</CFM/AESV3/Note(a string that is not encrypted)>>",
    ];
    return pdfOfObjects(objects, "/Info 4 0 R/Encrypt 5 0 R/ID[(id)(id)]");
  }

  it("opens streams and strings with the password, even without an index", async () => {
    for (const bytes of [locked("key"), edited(locked("key"), (text) => text.replace("startxref", ""))]) {
      const { texts, document } = await read(bytes, { password: "key" });
      expect([texts, document.metadata()]).toEqual([["private"], { title: "Ledger" }]);
    }
  });

  it("reports a hole in a stream that has no checksum", async () => {
    const bytes = locked("", "private ".repeat(100));
    const start = bytes.indexOf("stream") + 200;
    const { diagnostics } = await read(bytes.fill(0, start, start + 300));
    expect(diagnostics[0]).toMatchObject({ severity: "loss", page: 0 });
  });

  it("tells a missing password from a wrong one", async () => {
    await expect(read(locked("key"))).rejects.toMatchObject({ code: "password-required" });
    await expect(read(locked("key"), { password: "other" })).rejects.toMatchObject({ code: "password-wrong" });
  });

  it("refuses encryption that makes no sense", async () => {
    const bytes = edited(locked(""), (text) => text.replace("/CF<<", "/XX<<").replace("/V 1", "/V 9"));
    await expect(read(bytes)).rejects.toMatchObject({ code: "unsupported" });
  });

  it("opens a file that needs no password, whichever is given", async () => {
    expect((await read(locked(""), { password: "other" })).texts).toEqual(["private"]);
  });
});
