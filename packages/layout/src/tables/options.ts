/** Thresholds that all table methods share. Lengths are in em. */
export interface TableOptions {
  /** The narrowest gap between words that parts two cells. */
  columnGap: number;
  /** The widest gap between two rows of one table, where no rule holds them together. */
  rowGap: number;
  /** The widest distance between the middles of two lines of one unruled cell. */
  wrapPitch: number;
  /** How far apart two rules may end and still meet. */
  ruleGap: number;
}

export const TABLE_DEFAULTS: Readonly<TableOptions> = { columnGap: 0.7, rowGap: 2.5, wrapPitch: 1.6, ruleGap: 0.3 };
