import { expect, test } from "vitest";
import { open } from "../src/index.ts";

const PARAGRAPH = `<p>${"The harbour board agreed to dredge the eastern channel. ".repeat(20)}</p>`;
const BREAK = '<div style="page-break-after:always"></div>';

async function printedIn(body: string) {
  const doc = await open(Buffer.from(`<html><body>${body}</body></html>`));
  return (await doc.pageMap()).pages.flatMap((page) => (page.marker ? [page.label] : []));
}

function repeated(labels: readonly (string | number)[], page: (label: string | number) => string) {
  return labels.map(page).join("");
}

test("worded footers above rules are found on pages of any length", async () => {
  const page = (n: string | number) => `${PARAGRAPH.repeat(n === 2 ? 6 : 1)}<p>Harbour Board | ${n}</p><hr>`;
  expect(await printedIn(repeated([1, 2, 3, 4], page))).toEqual(["1", "2", "3", "4"]);
});

test("a number that only style parts from its title is found", async () => {
  const page = (n: string | number) => `${PARAGRAPH}<p><span>Form 10-K</span><span>${n}</span></p>${BREAK}`;
  expect(await printedIn(repeated([8, 9, 10], page))).toEqual(["8", "9", "10"]);
});

test("chapter headings after page breaks are not page numbers", async () => {
  expect(await printedIn(repeated([1, 2, 3, 4], (n) => `${BREAK}<h2>${n}</h2>${PARAGRAPH.repeat(20)}`))).toEqual([]);
});

test("a running head's constant number is not a page number", async () => {
  const page = (n: string | number) => `<p>Berth ${n}</p>${PARAGRAPH}${BREAK}`;
  expect(await printedIn(repeated([1, 1, 1, 2, 2, 2], page))).toEqual([]);
});

test("a line that happens to hold a skipped number is not its marker", async () => {
  const page = (n: string | number) =>
    n === 3 ? `<p>3 Quay Street</p>${PARAGRAPH}${BREAK}` : `${PARAGRAPH}<p>${n}</p>${BREAK}`;
  expect(await printedIn(repeated([1, 2, 3, 4, 5], page))).toEqual(["1", "2", "4", "5"]);
});

test("a single page inserted into a run keeps its label", async () => {
  const labels = ["1", "2", "3", "S-1", "4", "5"];
  expect(await printedIn(repeated(labels, (n) => `${PARAGRAPH}<p>${n}</p>${BREAK}`))).toEqual(labels);
});

test("a book's classed numbers are told from the figures and notes beside them", async () => {
  const page = (n: string | number) =>
    `${PARAGRAPH}<p>All 40 boats[C] were <span class="pagenum">[${n}]</span> in port.</p>`;
  expect(await printedIn(repeated([5, 6, 7, 8], page))).toEqual(["5", "6", "7", "8"]);
});

test.each([
  '<span class="pagenum">#</span>',
  '<span class="pagenum">[S. #]</span>',
  '<span class="margin"><a id="Page_#"></a>#</span>',
  '<a name="page#"></a><span class="margin">p. #</span>',
])("a book's page starts at %s, whatever figures stand beside it", async (mark) => {
  const labels = ["IX", "X", "1", "2", "3"];
  const page = (n: string | number) => `${PARAGRAPH}<p>Of 2 or 3 boats ${mark.replaceAll("#", `${n}`)} 4 sank.</p>`;
  const doc = await open(Buffer.from(`<html>${repeated(labels, page)}`));
  expect((await doc.pageMap()).pages.flatMap(({ label }) => label ?? [])).toEqual(labels);
  expect(await doc.printed(3, 3)).toMatch(/^(?:\[S\. |p\. )?3]? 4 sank/);
});

test("a book's number just before a chapter's page break starts its page", async () => {
  const page = (n: string | number) =>
    `<p><span class="pagenum">${n}</span></p>${n === 3 ? `${BREAK}<h2>Berths</h2>` : ""}${PARAGRAPH.repeat(5)}`;
  const doc = await open(Buffer.from(`<html>${repeated([1, 2, 3, 4, 5], page)}`));
  expect(await doc.printed(3, 3)).toMatch(/^3\s+Berths/);
});

test("a filing's footer ends its page, though its class names a page number", async () => {
  const page = (n: string | number) => `${PARAGRAPH}<div class="PGNUM">${n}</div><p>Contents</p>${BREAK}`;
  const doc = await open(Buffer.from(`<html>${repeated(["1", "2", "F-1", "F-2"], page)}`));
  expect(await doc.printed(2, 2)).toMatch(/^The harbour[^\d]+2\s+Contents\s*$/);
});

test("the only marker of a short filing stands above a rule", async () => {
  expect(await printedIn(`${PARAGRAPH}<hr>${PARAGRAPH}<p>2</p><hr>${PARAGRAPH}`)).toEqual(["2"]);
});
