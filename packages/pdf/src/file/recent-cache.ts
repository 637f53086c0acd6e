/** Keeps what was used lately, so that memory stays flat over a long document. */
export class RecentCache<T> {
  private young = new Map<number, T>();
  private old = new Map<number, T>();
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: number): T | undefined {
    const young = this.young.get(key);
    if (young !== undefined) return young;
    const old = this.old.get(key);
    if (old !== undefined) this.young.set(key, old);
    return old;
  }

  set(key: number, value: T): void {
    this.young.set(key, value);
  }

  /** When full, forgets whatever has not been used since it was last full. */
  trim(): void {
    if (this.young.size < this.capacity) return;
    this.old = this.young;
    this.young = new Map();
  }

  clear(): void {
    this.young.clear();
    this.old.clear();
  }
}
