/** Browsers have no synchronous decompression, so every stream is left to pdf.js's decoder. */
export function decompress(): "damaged" {
  return "damaged";
}
