// Writes small PDFs for tests. Strings are Latin-1, one character per byte.

/** A stream object. */
export function stream(data: string | Uint8Array, entries = "") {
  const bytes = typeof data === "string" ? data : Buffer.from(data).toString("latin1");
  return `<<${entries}/Length ${bytes.length}>>\nstream\n${bytes}\nendstream`;
}

/** A file of the given objects, numbered from 1; the first is the catalog. */
export function pdfOfObjects(objects: string[], trailer = "") {
  let file = "%PDF-1.7\n";
  let xref = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    xref += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + xref + end, "latin1");
}

export interface PdfParts {
  /** More entries for the catalog, for every page, and for the shared resources and their fonts. */
  catalog?: string;
  page?: string;
  resources?: string;
  fonts?: string;
  /** More objects, numbered from 3. The pages follow them, each before its content. */
  objects?: string[];
}

const FACES = { R: "Helvetica", B: "Helvetica-Bold", I: "Helvetica-Oblique", M: "Courier" };

/** A file with one 612 by 792 page per content stream, and the fonts R, B, I and M (regular to monospace). */
export function pdfOf(contents: string | string[], parts: PdfParts = {}) {
  const { catalog = "", page = "", resources = "", fonts = "", objects = [] } = parts;
  const streams = [contents].flat();
  const numberOf = (i: number) => 3 + objects.length + 2 * i;
  const faces = Object.entries(FACES).map(
    ([key, face]) => `/${key}<</Type/Font/Subtype/Type1/BaseFont/${face}/Encoding/WinAnsiEncoding>>`,
  );
  const kids = streams.map((_, i) => `${numberOf(i)} 0 R`).join(" ");
  const shared = `/MediaBox[0 0 612 792]/Resources<</Font<<${faces.join("")}${fonts}>>${resources}>>`;
  return pdfOfObjects([
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${streams.length}/Kids[${kids}]${shared}>>`,
    ...objects,
    ...streams.flatMap((content, i) => [
      `<</Type/Page/Parent 2 0 R/Contents ${numberOf(i) + 1} 0 R${page}>>`,
      stream(content),
    ]),
  ]);
}

/** Operators that show `text` with its baseline `top` points below the top of the page. */
export function textAt(left: number, top: number, text: string, font = "R", size = 10) {
  return `BT /${font} ${size} Tf ${left} ${792 - top} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;
}
