import { gzipSync } from "node:zlib";
import { convert, open } from "pagewise";
import { expect, test } from "vitest";

const words = Buffer.from("Words");

test.each([
  [null, "the options must be an object"],
  ["markdown", "the options must be an object"],
  [{ pages: 1 }, "pages must be a list of numbers"],
  [{ printed: 2 }, "printed must be a string"],
  [{ sort: "false" }, "sort must be true or false"],
  [{ password: 1234 }, /^password must be a string$/],
  [{ features: "tables" }, "features must be a list"],
  [{ plugins: {} }, "plugins must be a list"],
  [{ configure: { hyphens: null } }, "configure must be an object"],
  [{ limits: { nesting: -1 } }, "limits must be numbers from 0"],
  [{ signal: {} }, "signal must be an AbortSignal"],
])("the options %j are wrong usage", async (options, message) => {
  await expect(convert(words, options)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringMatching(message),
  });
});

test("a call's options are checked too, and its pages replace those of the document", async () => {
  const doc = await open("examples/filing.htm", { printed: "2", run: 1 });
  await expect(doc.convert({ pages: 1 })).rejects.toMatchObject({ code: "usage" });
  await expect(doc.pages([1]).next()).rejects.toMatchObject({ code: "usage" });
  expect(await doc.convert({ pages: [0] })).toMatch(/^FORM 10-K/);
  expect(await doc.convert()).toBe(await convert("examples/filing.htm", { pages: [1] }));
});

test("any view of bytes is an input", async () => {
  expect(await convert(new DataView(words.buffer, words.byteOffset, words.length))).toBe("Words\n\n");
});

test("a limit may be lifted", async () => {
  expect(await convert(gzipSync(words), { limits: { gunzippedBytes: Infinity } })).toBe("Words\n\n");
});
