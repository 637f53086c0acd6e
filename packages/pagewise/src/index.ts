export * from "@pagewise/core";
