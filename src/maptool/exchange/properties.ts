import { ACTOR_TYPES, actorSchema, tokenSchema } from "../../rules/campaign/scenario.ts";
import type { ActorType, ScenarioActor } from "../../rules/campaign/scenario.ts";
import { parseNumber } from "../format/properties.ts";
import { FIELDS, valueAt } from "./fields.ts";

// An actor as the properties of a MapTool token. The add-on bundles this, so it needs no host and no file format.

export * from "./markers.ts";

export const PROPERTY_TYPES: Readonly<Record<ActorType, string>> = {
  ship: "Deimos ship",
  crew: "Deimos crew",
  squad: "Deimos squad",
  mass: "Deimos unit",
};

/** The whole actor as JSON, type included, since MapTool resets property types on importing a map. The others win. */
export const DATA_PROPERTY = "DeimosData";
export const SIDE_PROPERTY = "Side";
export const ALTITUDE_PROPERTY = "Altitude";

/** What a token's properties hold. Its name, square and facing are the token's own. */
export interface TokenSheet {
  readonly actor: ScenarioActor;
  readonly altitude: number;
  readonly side: string;
}

/** A property that could not be read, and so was passed over. */
export interface Unreadable {
  readonly property: string;
  readonly text: string;
}

/** In the order of a token's sheet, with `DATA_PROPERTY` last. */
export function propertyNamesOf(type: ActorType): string[] {
  return [SIDE_PROPERTY, ALTITUDE_PROPERTY, ...FIELDS[type].map(({ name }) => name), DATA_PROPERTY];
}

/** JSON whose strings hold nothing that MapTool would run as a macro or draw as HTML, or that XML cannot carry. */
export function inertJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, (text) =>
    text.replace(/[[\]{}<>&\ufffe\uffff]/g, escaped),
  );
}

/** Undefined for anything but JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const inertText = (text: string) => text.replace(/[[\]{}<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const plainText = (text: string) => text.replace(/&#(\d{2,3});/g, (_, code) => String.fromCharCode(Number(code)));

export function propertiesOf({ actor, altitude, side }: TokenSheet): Record<string, string> {
  const fields = FIELDS[actor.type].map(({ name, path, print }) => [name, print(valueAt(actor.system, path))] as const);
  return {
    [SIDE_PROPERTY]: inertText(side),
    [ALTITUDE_PROPERTY]: String(altitude),
    ...Object.fromEntries(fields),
    [DATA_PROPERTY]: inertJson(actor),
  };
}

function withValue(data: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return Object.assign({}, data, { [key]: withValue(valueAt(data, [key]), rest, value) });
}

/**
 * Reads a token's properties as people type them. `get` should ignore letter case, as MapTool does. A token with no
 * data yet is known by its property type, and starts from the usual values. `sheet` is undefined for a token of
 * another game, and for one whose data is damaged.
 */
export function readProperties(
  get: (name: string) => string | null | undefined,
  token: { readonly id: string; readonly name: string; readonly propertyType: string },
): { sheet: TokenSheet | undefined; unreadable: Unreadable[] } {
  const unreadable: Unreadable[] = [];
  function read<Value>(property: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = get(property)?.trim();
    const value = text ? parse(text) : undefined;
    if (text && value === undefined) unreadable.push({ property, text });
    return value;
  }

  const type = ACTOR_TYPES.find((one) => PROPERTY_TYPES[one].toLowerCase() === token.propertyType.toLowerCase());
  const stored = read(DATA_PROPERTY, (text) => actorSchema.safeParse(parseJson(text)).data);
  const isNew = type !== undefined && unreadable.length === 0;
  const first = stored ?? (isNew ? actorSchema.parse({ type, id: token.id, name: token.name }) : undefined);
  if (!first) return { sheet: undefined, unreadable };

  const actor = FIELDS[first.type].reduce((before: ScenarioActor, { name, path, print, parse }) => {
    const held = valueAt(before.system, path);
    const edited = read(name, (text) => {
      if (text === print(held)) return before;
      const value = parse(text, stored && held);
      if (value === undefined) return undefined;
      return actorSchema.safeParse(withValue(before, ["system", ...path], value)).data;
    });
    return edited ?? before;
  }, first);
  const { altitude, side } = tokenSchema.shape;
  const sheet = {
    actor,
    altitude: read(ALTITUDE_PROPERTY, (text) => altitude.safeParse(parseNumber(text) ?? NaN).data) ?? 0,
    side: read(SIDE_PROPERTY, (text) => side.safeParse(plainText(text)).data) ?? "",
  };
  return { sheet, unreadable };
}
