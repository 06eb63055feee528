/** How an update changes stored data: objects merge, arrays are replaced, `-=key` deletes and `==key` replaces. */
import { dataOf, isData, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";

/** Version 14's `_del`. */
export const DELETE = Symbol("delete");

export function applyChanges(target: Data, changes: Data): Data {
  for (const [key, value] of Object.entries(changes)) {
    if (value === DELETE) Reflect.deleteProperty(target, key);
    else if (key.startsWith("-=")) Reflect.deleteProperty(target, key.slice(2));
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isData(value)) target[key] = applyChanges(dataOf(target[key]), value);
    else if (value !== undefined) target[key] = deepClone(value);
  }
  return target;
}

/** The changes that turn `before` into `after`. Keys named in `forced` are included even when they are equal. */
export function changesBetween(before: Data, after: Data, forced: Data = {}): Data {
  const changes: Data = {};
  for (const key of Object.keys(before)) if (!(key in after)) changes[`-=${key}`] = null;
  for (const [key, value] of Object.entries(after)) {
    const old = before[key];
    if (isData(old) && isData(value)) {
      const inner = changesBetween(old, value, dataOf(forced[key]));
      if (Object.keys(inner).length > 0) changes[key] = inner;
    } else if (key in forced || JSON.stringify(old) !== JSON.stringify(value)) {
      changes[key] = value;
    }
  }
  return changes;
}

/** Version 14 only warns about these keys; here they throw, so that no test misses the warning. */
export function refuseOldOperators(changes: Data): void {
  for (const [key, value] of Object.entries(changes)) {
    if (/^[-=]=/.test(key)) throw new Error(`The update key "${key}" is deprecated in version 14`);
    if (isData(value)) refuseOldOperators(value);
  }
}

/** Foundry edits `_source` in place, so a reference to it is no record of the past. */
export function overwrite(target: Data, source: Data): void {
  for (const key of Object.keys(target)) if (!(key in source)) Reflect.deleteProperty(target, key);
  for (const [key, value] of Object.entries(source)) {
    const existing = target[key];
    if (isData(existing) && isData(value)) overwrite(existing, value);
    else target[key] = value;
  }
}
