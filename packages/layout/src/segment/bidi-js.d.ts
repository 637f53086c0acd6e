// The package's main file is CommonJS, which Node is slow to import. Its ES module build has no types of its own.
declare module "bidi-js/dist/bidi.min.mjs" {
  export default function bidiFactory(): import("bidi-js").Bidi;
}
