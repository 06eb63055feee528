// Values deep inside JSON data. A step of a path is an object's key, or a place in a list.

export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key): unknown => Reflect.get(Object(value), key), data);
}

/** A copy of the data with one value replaced. */
export function withValue(data: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return Object.assign(Array.isArray(data) ? [] : {}, data, { [key]: withValue(valueAt(data, [key]), rest, value) });
}
