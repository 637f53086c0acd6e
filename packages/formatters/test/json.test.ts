import fc from "fast-check";
import { expect, test } from "vitest";
import { points } from "../src/json/numbers.ts";

test("lengths are written to a hundredth of a point, as valid JSON", () => {
  expect([0, 0.05, 1.5, 12, 99.999, -0.254, Number.NaN].map(points)).toEqual([
    "0",
    "0.05",
    "1.5",
    "12",
    "100",
    "-0.25",
    "0",
  ]);
  const isClose = (value) => Math.abs(JSON.parse(points(value)) - value) <= 0.00501;
  fc.assert(fc.property(fc.double({ min: -1e9, max: 1e9, noNaN: true }), isClose), { seed: 1 });
});
