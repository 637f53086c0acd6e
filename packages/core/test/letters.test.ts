import { expect, test } from "vitest";
import { isLetter, isLowerCase, isUpperCase, isWordUnit } from "../src/index.ts";

const passing = (check) => [..."aZ7@[ßÉжא港’—\u0301٣"].filter((each) => check(each.charCodeAt(0))).join("");

test("letters of any script are told from digits, marks and punctuation", () => {
  expect(passing(isLowerCase)).toBe("aßж");
  expect(passing(isUpperCase)).toBe("ZÉ");
  expect(passing(isLetter)).toBe("aZßÉжא港");
  expect(passing(isWordUnit)).toBe("aZ7ßÉжא港\u0301٣");
});
