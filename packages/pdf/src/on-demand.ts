import { isPagewiseError } from "@pagewise/core";

/** Thrown by synchronous code that needs something which is still loading. */
class Pending {
  readonly loaded: Promise<unknown>;

  constructor(loaded: Promise<unknown>) {
    this.loaded = loaded;
  }
}

/** A getter for something that loads at its first use. Call it only under `whenLoaded`. */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let value: T | undefined;
  return () => {
    if (value !== undefined) return value;
    throw new Pending(load().then((loaded) => (value = loaded)));
  };
}

/** Runs `work`, and starts it afresh each time that it has had to wait for a module. */
export async function whenLoaded<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      await error.loaded;
    }
  }
}

/** The result of `work`, or undefined if bad data made it throw. Limits and waits pass through. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Pending || isPagewiseError(error)) throw error;
    return undefined;
  }
}
