/** Makes a call outside the stand-in's API fail loudly, where it would otherwise read as `undefined`. */

/** Names that promises, JSON and Handlebars look for on any object. */
const PROBES = new Set(["then", "toJSON", "toHTML"]);

export function strict<T extends object>(name: string, api: T): T {
  return new Proxy(api, {
    get(target, key, receiver): unknown {
      if (typeof key === "symbol" || key in target || PROBES.has(key)) return Reflect.get(target, key, receiver);
      throw new Error(`${name}.${key} is not part of the preview table's API`);
    },
  });
}

/** The proxy sits at the end of the prototype chain, so known members cost nothing. */
export function strictInstances(name: string, base: { prototype: object }): void {
  Object.setPrototypeOf(base.prototype, strict(name, {}));
}
