import { pdfOf } from "./pdf.ts";

/** Shift-JIS text in a font that only names its CMap, so that reading it needs the CMap data. */
export const JAPANESE = {
  text: "日本語",
  pdf: pdfOf("BT /J 12 Tf 72 700 Td <93FA967B8CEA> Tj ET", {
    fonts: `/J<</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font
      /Subtype/CIDFontType0/BaseFont/Mincho/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>`,
  }),
};
