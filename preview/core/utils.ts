/** `foundry.utils`. */
import { dataOf, isData, type Data } from "./data.ts";

const ID_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function randomID(length = 16): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_CHARACTERS.charAt(byte % ID_CHARACTERS.length)).join("");
}

export function deepClone(value: Data): Data;
export function deepClone(value: unknown): unknown;
export function deepClone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item: unknown) => deepClone(item));
  if (!isData(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, deepClone(item)]));
}

export function getProperty(object: unknown, path: string): unknown {
  if (isData(object) && path in object) return object[path];
  let value = object;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !(key in value)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

export const hasProperty = (object: unknown, path: string): boolean => getProperty(object, path) !== undefined;

export function setProperty(object: Data, path: string, value: unknown): boolean {
  const [key = "", ...rest] = path.split(".");
  if (key === "__proto__") throw new Error(`"${path}" is not a valid path`);
  if (rest.length > 0) return setProperty((object[key] = dataOf(object[key])), rest.join("."), value);
  const changed = object[key] !== value;
  object[key] = value;
  return changed;
}

/** Dots are expanded at every depth, so a UUID cannot serve as a key. */
export function expandObject(flat: Data): Data {
  const expand = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(expand);
    return isData(value) ? expandObject(value) : value;
  };
  const expanded: Data = {};
  for (const [path, value] of Object.entries(flat)) setProperty(expanded, path, expand(value));
  return expanded;
}

export function flattenObject(object: Data): Data {
  const entries = Object.entries(object).flatMap(([key, value]): [string, unknown][] => {
    if (!isData(value) || Object.keys(value).length === 0) return [[key, value]];
    return Object.entries(flattenObject(value)).map(([path, leaf]) => [`${key}.${path}`, leaf]);
  });
  return Object.fromEntries(entries);
}

export function mergeObject(original: Data, other: Data = {}, options: Data = {}): Data {
  const { inplace = true, overwrite = true, ...unknown } = options;
  if (Object.keys(unknown).length > 0) throw new Error(`mergeObject has no option ${Object.keys(unknown).join()} here`);
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    const existing = target[key];
    if (isData(existing) && isData(value)) mergeObject(existing, value, { overwrite });
    else if (overwrite || existing === undefined) target[key] = value;
  }
  return target;
}

export function debounce(callback: (...args: unknown[]) => void, delay: number): (...args: unknown[]) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

export const escapeHTML = (value: unknown): string => String(value).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? "");
