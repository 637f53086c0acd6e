import { InvalidArgumentError, type Option } from "commander";
import { flag, wholeNumber } from "../flags.ts";

export function positiveNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) === 0) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

export function workersFlag(): Option {
  return flag("--workers <count>", "files to work on at a time (default: one per core)", wholeNumber);
}
