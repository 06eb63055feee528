// Whether two elements would load as the same thing, whatever their fields are.
import { child, resolve, type XmlElement } from "./element.ts";

/** How one program writes its objects. */
export interface Dialect {
  /** Fields that say nothing, at any depth. */
  readonly caches: ReadonlySet<string>;
  /** By field, the values that mean the same as its absence. For any other field, those are Java's: 0 and false. */
  readonly usual: ReadonlyMap<string, readonly string[]>;
  /** Collections whose order says nothing. Maps are such, and need not be named. */
  readonly sets: ReadonlySet<string>;
  /** The present name of each field that once had another. */
  readonly renamed: ReadonlyMap<string, string>;
}

/** The meaning of an element that might as well be absent. */
export const NOTHING = 0;

const JAVA_DEFAULTS = ["0", "false"];
const FRACTION = /^-?\d+\.\d+(e[+-]?\d+)?$/i;

/** Java writes `1.0` for 1, and keeps many fractions in single precision. */
const plain = (text: string) => (FRACTION.test(text) ? String(Math.fround(Number(text))) : text);

const isGuid = (node: XmlElement | undefined) => !!node && child(resolve(node), "baGUID") !== undefined;
const isEmpty = (node: XmlElement) => node.children.length === 0 && node.text === "";

/** Gives a function that numbers elements by their meaning. What is referred to many times is looked at once. */
export function createMeanings({ caches, usual, sets, renamed }: Dialect): (node: XmlElement | undefined) => number {
  const numbers = new Map([["", NOTHING]]);
  const known = new WeakMap<XmlElement, number>();

  function numbered(description: string): number {
    const number = numbers.get(description) ?? numbers.size;
    numbers.set(description, number);
    return number;
  }

  function entryOf({ children: [key, value] }: XmlElement): string {
    if (!key || !value || meaningOf(value) === NOTHING) return "";
    // Such a key only repeats the id of its value.
    return `${isGuid(key) && !isGuid(value) ? "" : meaningOf(key)}>${meaningOf(value)}`;
  }

  function contentsOf(node: XmlElement): string {
    if (node.name === "entry") return entryOf(node);
    const isMap = node.children.some(({ name }) => name === "entry");
    const parts = node.children
      .filter((one) => !caches.has(one.name) && !(one.name === "id" && isGuid(one)) && meaningOf(one) !== NOTHING)
      .map((one) => ({ name: renamed.get(one.name) ?? one.name, meaning: meaningOf(one) }));
    // Fields come in any order, but a list's items, which share a name, keep theirs.
    const isUnordered = isMap || sets.has(node.name);
    parts.sort((a, b) => (a.name === b.name ? (isUnordered ? a.meaning - b.meaning : 0) : a.name < b.name ? -1 : 1));
    const { class: type = "", reference, serialization, ...attributes } = node.attributes;
    // Which of Java's own collections holds the items does not matter.
    const ownType = type.startsWith("net.") ? type : "";
    const settings = Object.entries(attributes).sort();
    return parts.length + settings.length === 0 && !ownType ? "" : JSON.stringify([ownType, settings, parts]);
  }

  function meaningOf(given: XmlElement | undefined): number {
    if (!given) return NOTHING;
    const node = resolve(given);
    if (node.text !== "" && node.children.length === 0) {
      const text = plain(node.text);
      return (usual.get(given.name) ?? JAVA_DEFAULTS).includes(text) ? NOTHING : numbered(`=${text}`);
    }
    if (isEmpty(node) && Object.keys(node.attributes).length === 0) return NOTHING;
    const meaning = known.get(node) ?? numbered(contentsOf(node));
    known.set(node, meaning);
    return meaning;
  }

  return meaningOf;
}
