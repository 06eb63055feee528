/** Readers for values that come from the system, the network or storage, and so have no type. */

export type Data = Record<string, unknown>;

export interface Point {
  x: number;
  y: number;
}

/** True for object literals only: class instances are passed around whole, never merged or cloned. */
export function isData(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export const dataOf = (value: unknown): Data => (isData(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const dataListOf = (value: unknown): Data[] => listOf(value).filter(isData);
export const textListOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === "string");
export const textOf = (value: unknown, fallback = ""): string => (typeof value === "string" ? value : fallback);
export const numberOf = (value: unknown, fallback = 0): number => (typeof value === "number" ? value : fallback);

/** What is left of a value after a trip over the network. */
export const overTheWire = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Reads a static member of an instance's own class, which a system's subclass may have replaced. */
export const staticOf = (instance: object, name: string): unknown => Reflect.get(instance.constructor, name);

/** An instance's class and all its parents, base class first. */
export function classChain(instance: object): object[] {
  const chain: object[] = [];
  let link: unknown = instance.constructor;
  for (; typeof link === "function" && link !== Function.prototype; link = Object.getPrototypeOf(link)) {
    chain.unshift(link);
  }
  return chain;
}

export function invoke(callback: unknown, self: unknown, ...args: unknown[]): unknown {
  if (typeof callback !== "function") throw new TypeError(`Expected a function, got ${typeof callback}`);
  return Reflect.apply(callback, self, args);
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`${what} does not exist`);
  return value;
}
