const kept: object[] = [];

/**
 * Readies V8 for the many objects that will be written like `sample`, with its keys in its order.
 *
 * V8 assumes that a field which has so far held whole numbers, or has never been changed, always
 * will. When the first slanted line proves it wrong, all code that handles such objects is compiled
 * again, which costs more than reading a hundred pages. Give `sample` a fraction wherever one may occur.
 */
export function settleShape<Shape extends object>(sample: Shape): void {
  const fields = sample as Record<string, unknown>;
  for (const [key, value] of Object.entries(fields)) fields[key] = typeof value === "number" ? value + 1 : [value];
  // V8 forgets a shape that no object has.
  kept.push(sample);
}
