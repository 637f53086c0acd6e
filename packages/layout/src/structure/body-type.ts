import { type Block, groupBy, mainSpan, settleShape } from "@pagewise/core";
import { lengthOf } from "./blocks.ts";

/** A font, with how many characters are set in it. */
export interface TypeCount {
  name: string;
  size: number;
  bold: boolean;
  characters: number;
}

/** Tables and the labels of figures are often set small, and may outweigh the text. */
const LABEL_WEIGHT = 0.1;
const LONGEST_LABEL = 20;

settleShape<TypeCount>({ name: "", size: 0.5, bold: false, characters: 0.5 });
const NO_TYPE: TypeCount = { name: "", size: 0, bold: false, characters: 0 };

/** The type that most of the blocks' text is set in. */
export function bodyTypeOf(blocks: readonly Block[]): TypeCount {
  const counts: TypeCount[] = [];
  for (const { lines, role } of blocks) {
    for (const line of lines) {
      const { name, size, bold } = mainSpan(line).font;
      const length = lengthOf(line);
      const characters = role === "table" || length <= LONGEST_LABEL ? length * LABEL_WEIGHT : length;
      const last = counts[counts.length - 1];
      if (last?.name === name && last.size === size && last.bold === bold) last.characters += characters;
      else counts.push({ name, size, bold, characters });
    }
  }
  return commonestType(counts);
}

/** The commonest font of the commonest size, with the count of that whole size. */
export function commonestType(counts: readonly TypeCount[]): TypeCount {
  const ofSize = heaviestGroup(counts, ({ size }) => Math.round(size * 2));
  const commonest = heaviestGroup(ofSize, ({ name, bold }) => (bold ? `${name} bold` : name));
  const { name, size, bold } = commonest.length > 0 ? commonest[0] : NO_TYPE;
  return { name, size, bold, characters: total(ofSize) };
}

function heaviestGroup(counts: readonly TypeCount[], keyOf: (count: TypeCount) => unknown): TypeCount[] {
  let heaviest: TypeCount[] = [];
  let most = -1;
  for (const group of groupBy(counts, keyOf).values()) {
    const characters = total(group);
    if (characters <= most) continue;
    heaviest = group;
    most = characters;
  }
  return heaviest;
}

function total(counts: readonly TypeCount[]): number {
  return counts.reduce((sum, { characters }) => sum + characters, 0);
}
