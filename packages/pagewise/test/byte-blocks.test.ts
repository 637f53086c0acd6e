import { convert, open } from "pagewise";
import { expect, test } from "vitest";
import { pdfOf, textAt } from "../../../test/support/pdf.ts";

const pdf = pdfOf(
  Array.from({ length: 60 }, (_, i) => textAt(72, 100, "caf\xe9 ".repeat(1 + (i % 3) * 9)).repeat(1 + i)),
);

test.each([1, 2])("the blocks of a stream add up to the whole output, with %i threads", async (workers) => {
  const options = { format: "json", keepChars: true };
  const blocks = [];
  for await (const block of (await open(pdf, { ...options, workers })).stream()) blocks.push(block);
  expect(blocks.length).toBeGreaterThan(1);
  expect(Buffer.concat(blocks).toString()).toBe(await convert(pdf, options));
});

test("the pages before a failure are streamed", async () => {
  const pagePass = ({ page }) => {
    if (page === 1) throw new Error("no more");
  };
  const stream = (await open(pdf, { plugins: [{ name: "failing", pagePass }] })).stream();
  expect(Buffer.from((await stream.next()).value).toString()).toBe("café\n\n");
  await expect(stream.next()).rejects.toThrow("no more");
});
