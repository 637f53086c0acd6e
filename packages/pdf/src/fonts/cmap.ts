import { RangeMap } from "./range-map.ts";

/** A CID or a single UTF-16 unit as a number, or any text. */
export type Target = number | string;

export interface Codespace {
  length: number;
  low: number;
  high: number;
}

const SPACE = 0x20;

/** Maps character codes to CIDs, or to text. */
export class CMap {
  vertical = false;
  /** Codes that have no entry stand for themselves. */
  identity = false;
  /** The first code that reads as a space, or -1. */
  spaceCode = -1;
  codespaces: Codespace[] = [];
  private parent: CMap | null = null;
  private readonly targets = new RangeMap<Target>();

  /** The codes after `low` count up from `target`. */
  add(low: number, high: number, target: Target): void {
    if (target === SPACE && this.spaceCode < 0) this.spaceCode = low;
    this.targets.add(low, high, target);
  }

  extend(parent: CMap | null): void {
    this.parent = parent;
    if (parent && this.codespaces.length === 0) this.codespaces = [...parent.codespaces];
  }

  lookup(code: number): Target | undefined {
    const range = this.targets.find(code);
    if (!range) return this.identity ? code : this.parent?.lookup(code);
    const { value } = range;
    const step = code - range.low;
    if (typeof value === "number") return value + step;
    if (step === 0 || value === "") return value;
    return value.slice(0, -1) + String.fromCharCode(value.charCodeAt(value.length - 1) + step);
  }

  textOf(code: number): string | undefined {
    const target = this.lookup(code);
    if (typeof target !== "number") return target;
    return target >= 0 && target <= 0x10ffff ? String.fromCodePoint(Math.floor(target)) : undefined;
  }

  /** The bytes in each code, or 0 if that varies. */
  fixedLength(): number {
    const length = this.codespaces[0]?.length ?? 2;
    return this.codespaces.every((codespace) => codespace.length === length) ? length : 0;
  }

  /** The bytes in the code that starts at `at`. */
  lengthAt(bytes: Uint8Array, at: number): number {
    for (const { length, low, high } of this.codespaces) {
      let i = 0;
      for (; i < length; i++) {
        const shift = 8 * (length - 1 - i);
        if (bytes[at + i] < ((low >>> shift) & 0xff) || bytes[at + i] > ((high >>> shift) & 0xff)) break;
      }
      if (i === length) return length;
    }
    return 1;
  }
}
