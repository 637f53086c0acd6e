import { GlobalWorkerOptions, getDocument, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { embedded } from "./dom.ts";

let opening: Promise<PDFDocumentProxy> | undefined;

/** Draws a page to fill the canvas's width, unless the canvas has left the document by then. */
export async function paint(position: number, canvas: HTMLCanvasElement): Promise<void> {
  opening ??= openEmbeddedPdf();
  const page = await (await opening).getPage(position + 1);
  if (!canvas.isConnected) return;
  const viewport = page.getViewport({
    scale: (canvas.clientWidth * devicePixelRatio) / page.getViewport({ scale: 1 }).width,
  });
  canvas.width = viewport.width;
  canvas.height = viewport.height;
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
}

function openEmbeddedPdf(): Promise<PDFDocumentProxy> {
  const script = new Blob([embedded<string>("pdfjs-worker")], { type: "text/javascript" });
  GlobalWorkerOptions.workerPort = new Worker(URL.createObjectURL(script));
  const task = getDocument({
    data: bytesOf(embedded("pdf")),
    BinaryDataFactory: EmbeddedFiles,
    useWorkerFetch: false,
    isEvalSupported: false,
    verbosity: 0,
  });
  // The page holds the file as it is, still encrypted, and never the password.
  task.onPassword = (answer: (password: string | Error) => void): void =>
    answer(prompt("The PDF's password, to draw its pages:") ?? new Error("no password was given"));
  return task.promise;
}

/** Serves pdf.js its CMaps, symbol fonts and image decoders from the page itself. */
class EmbeddedFiles {
  readonly #files = embedded<Record<string, string>>("pdfjs-data");

  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    if (!Object.hasOwn(this.#files, filename)) throw new Error(`${filename} is not embedded`);
    return bytesOf(this.#files[filename]);
  }
}

function bytesOf(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
