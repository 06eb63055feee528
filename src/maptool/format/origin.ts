/** The key under which an object remembers what it was read from. A spread copies it; JSON leaves it out. */
export const ORIGIN = Symbol("origin");

/** Holds its value privately, so that logging or comparing an object does not walk a whole file. */
export class Origin<Value> {
  readonly #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }
}

export interface Traced<Value> {
  readonly [ORIGIN]?: Origin<Value>;
}

const isObject = (value: unknown): value is Traced<unknown> & Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Whether two values hold the same data, in the same order, and were read from the same place. */
export function isSame(one: unknown, other: unknown): boolean {
  if (!isObject(one) || !isObject(other)) return Object.is(one, other);
  if (one instanceof Map && other instanceof Map) return isSame([...one], [...other]);
  if (one[ORIGIN]?.value !== other[ORIGIN]?.value) return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]));
}
