/** A map that iterates over its values, like Foundry's. */
export class Collection<T> {
  readonly #items = new Map<string, T>();

  get size(): number {
    return this.#items.size;
  }

  get contents(): T[] {
    return [...this.#items.values()];
  }

  [Symbol.iterator](): Iterator<T> {
    return this.#items.values();
  }

  keys(): Iterable<string> {
    return this.#items.keys();
  }

  values(): Iterable<T> {
    return this.#items.values();
  }

  get(id: string | null | undefined): T | undefined {
    return this.#items.get(id ?? "");
  }

  has(id: string): boolean {
    return this.#items.has(id);
  }

  set(id: string, item: T): void {
    this.#items.set(id, item);
  }

  delete(id: string): void {
    this.#items.delete(id);
  }

  filter(test: (item: T) => unknown): T[] {
    return this.contents.filter(test);
  }

  find(test: (item: T) => unknown): T | undefined {
    return this.contents.find(test);
  }

  some(test: (item: T) => unknown): boolean {
    return this.contents.some(test);
  }

  map<Result>(convert: (item: T) => Result): Result[] {
    return this.contents.map(convert);
  }

  forEach(visit: (item: T) => void): void {
    this.contents.forEach(visit);
  }
}
