import type english from "../../../lang/en.json";
import type { Refusal } from "../../rules/core/protocol.ts";

// What is said to a viewer, in no language yet. A host writes it out with `write`.

type PathsIn<Tree> = {
  [Name in keyof Tree & string]: Tree[Name] extends string | { one: string; other: string }
    ? Name
    : `${Name}.${PathsIn<Tree[Name]>}`;
}[keyof Tree & string];

/** A sentence of the language files. Deleting one that the code uses is a compile error. */
export type Key = PathsIn<(typeof english)["DEIMOS"]>;

/** What can follow a prefix to make a key. */
export type KeyUnder<Prefix extends string> = Key extends infer Each
  ? Each extends `${Prefix}.${infer Rest}`
    ? Rest
    : never
  : never;

export type Params = Readonly<Record<string, Text>>;

export type Phrase =
  | { readonly kind: "sentence"; readonly key: string; readonly params: Params }
  | { readonly kind: "refusal"; readonly refusal: Refusal }
  | { readonly kind: "list"; readonly items: readonly Text[] }
  | { readonly kind: "joined"; readonly items: readonly Text[]; readonly separator: string }
  | { readonly kind: "percent"; readonly chance: number };

/** A plain string is shown as it is: a name, or a sign. It is never HTML. */
export type Text = string | number | Phrase;

/** Where a sentence has plural forms, the parameter `count` picks one. */
export function say(key: Key, params: Params = {}): Phrase {
  return { kind: "sentence", key, params };
}

/** Makes a `say` for the keys under a prefix. */
export function sayUnder<const Prefix extends string>(prefix: Prefix) {
  return (key: KeyUnder<Prefix>, params: Params = {}): Phrase => ({
    kind: "sentence",
    key: `${prefix}.${String(key)}`,
    params,
  });
}

export function reasonOf(refusal: Refusal): Phrase {
  return { kind: "refusal", refusal };
}

/** As in "A, B and C". */
export function listOf(items: readonly Text[]): Phrase {
  return { kind: "list", items };
}

/** The parts that are there, side by side. */
export function joined(parts: readonly (Text | false | null | undefined)[], separator = " "): Phrase {
  return { kind: "joined", items: parts.flatMap((part) => (part || part === 0 ? [part] : [])), separator };
}

export function percent(chance: number): Phrase {
  return { kind: "percent", chance };
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function altitudeText(altitude: number): string {
  return altitude === 0 ? "0" : signed(altitude);
}
