import { expect, test } from "vitest";
import { angleOf, boxAround, multiply, overlapX, transformBox, uprightMatrix } from "../src/index.ts";

test("multiply applies the first transform first", () => {
  expect(multiply([1, 0, 0, 1, 5, 0], [2, 0, 0, 2, 0, 0])).toEqual([2, 0, 0, 2, 10, 0]);
});

test("a turned box stays upright and ordered", () => {
  expect(transformBox([1, 2, 4, 3], [0, 1, -1, 0, 10, 0])).toEqual([7, 1, 8, 4]);
});

test("angles run clockwise, and uprightMatrix undoes them", () => {
  expect([angleOf(1, 0), angleOf(0, 1), angleOf(-1, 0), angleOf(0, -1), angleOf(1, -1e-9)]).toEqual([
    0, 90, 180, 270, 0,
  ]);
  expect(transformBox([0, 0, 0, 10], uprightMatrix(90))[2]).toBeCloseTo(10);
});

test("boxes unite and overlap", () => {
  expect(boxAround([{ bbox: [2, 2, 3, 9] }, { bbox: [1, 4, 5, 5] }])).toEqual([1, 2, 5, 9]);
  expect(overlapX([0, 0, 2, 1], [5, 0, 6, 1])).toBe(-3);
});
