// An actor as the properties of a MapTool token. The add-on bundles this, so it needs no host and no file format.
import { upgradedEntry } from "../../rules/campaign/scenario-upgrade.ts";
import { ACTOR_TYPES, actorSchema, tokenSchema } from "../../rules/campaign/scenario.ts";
import type { ActorType, ScenarioActor } from "../../rules/campaign/scenario.ts";
import { valueAt, withValue } from "../../rules/core/paths.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import { SPEEDS, STAGES } from "../../rules/ship/vocabulary.ts";
import { isSameName, parseNumber } from "../format/properties.ts";
import { isSpellingOf, withoutAccents } from "./spellings.ts";
import { holdsNewer, inertJson, parseRecord } from "./stored-json.ts";

/** A property that people edit in MapTool, and the part of an actor's data that it stands for. */
interface Field {
  readonly name: string;
  readonly path: readonly string[];
  readonly print: (value: unknown) => string;
  /** Undefined if the text means nothing. It replaces `before`, which is only the usual value if the token is new. */
  readonly parse: (text: string, before: unknown, isNew: boolean) => unknown;
}

const member = (value: unknown, key: string) => valueAt(value, [key]);

/** `2.000` is 2000 to some and 2 to others, and none of our figures has three decimals. */
const parseFigure = (text: string) => (/^\D*[1-9]\d{0,2}\.\d{3}\s*$/.test(text) ? undefined : parseNumber(text));

const number = (name: string, ...path: string[]): Field => ({ name, path, print: String, parse: parseFigure });

const gauge = (name: string, key: string): Field => ({
  name,
  path: [key],
  print: (pool) => `${String(member(pool, "value"))} / ${String(member(pool, "max"))}`,
  parse(text, before, isNew) {
    const parts = text.split("/").map(parseFigure);
    const [typed, typedMax] = parts;
    if (typed === undefined || parts.length > 2 || parts.includes(undefined)) return undefined;
    // Damage taken off by hand can go below 0.
    const value = Math.max(0, typed);
    // Someone who types 12 over 40 / 40 means the current value. On a new token, it is a full gauge.
    const max = typedMax ?? (isNew && typed >= 0 ? value : Math.max(value, Number(member(before, "max"))));
    return value <= max ? { value, max } : undefined;
  },
});

const stages = (name: string, key: string): Field => ({
  name,
  path: [key],
  print: (value) => STAGES.map((stage) => String(member(value, stage))).join(" / "),
  parse(text) {
    const parts = text.split("/").map(parseFigure);
    if (parts.length !== STAGES.length || parts.includes(undefined)) return undefined;
    return Object.fromEntries(STAGES.map((stage, index) => [stage, parts[index]]));
  },
});

const FRENCH_SPEEDS = [/^((a l.)?arret|immobile)/, /^lente?$/, /^moyen(ne)?$/, /^rapide$/];

const speed: Field = {
  name: "Speed",
  path: ["speed"],
  print: String,
  parse(text) {
    const word = withoutAccents(text.trim().toLowerCase());
    return SPEEDS.find((name, index) => name === word || FRENCH_SPEEDS[index]?.test(word));
  },
};

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const FIELDS: Readonly<Record<ActorType, readonly Field[]>> = {
  ship: [
    speed,
    ...["shield", "armour", "hull", "energy", "crew", "craft"].map((key) => gauge(capitalised(key), key)),
    number("Recharge", "recharge"),
    ...["propulsion", "retro", "defence"].map((key) => stages(capitalised(key), key)),
    ...["piloting", "gunnery", "engineering"].map((key) => number(capitalised(key), "skills", key)),
    number("Gunners", "gunners"),
  ],
  crew: [
    ...APPROACHES.map((key) => number(capitalised(key), "approaches", key)),
    number("Wounds", "wounds"),
    number("Resources", "resources"),
  ],
  // A squad's figures belong to its profiles, of which it has any number.
  squad: [],
  mass: [
    ...["speed", "maneuverability", "skill", "morale", "armour"].map((key) => number(capitalised(key), key)),
    number("Attack", "firepower", "attack"),
    number("Firepower", "firepower", "damage"),
    number("Command", "commander", "command"),
    ...["critical", "destroyed", "damage", "wounds", "size"].map((key) => number(capitalised(key), key)),
  ],
};

export const PROPERTY_TYPES: Readonly<Record<ActorType, string>> = {
  ship: "Deimos ship",
  crew: "Deimos crew",
  squad: "Deimos squad",
  mass: "Deimos unit",
};

/** The whole actor as JSON, type included, since MapTool resets property types on importing a map. The others win. */
export const DATA_PROPERTY = "DeimosData";
/** Where the rules left a fighting ship's nose, so that the add-on can notice a turn by hand. */
export const FACING_PROPERTY = "DeimosFacing";
/** What the GM has asked of the add-on's autopilot for a ship. */
export const PILOT_PROPERTY = "DeimosPilot";
export const SIDE_PROPERTY = "Side";
const ALTITUDE_PROPERTY = "Altitude";

/** What a token's properties hold. Its name, square and facing are the token's own. */
export interface TokenSheet {
  readonly actor: ScenarioActor;
  readonly altitude: number;
  readonly side: string;
}

/** In the order of a token's sheet, with `DATA_PROPERTY` last. */
export function propertyNamesOf(type: ActorType): string[] {
  return [SIDE_PROPERTY, ALTITUDE_PROPERTY, ...FIELDS[type].map(({ name }) => name), DATA_PROPERTY];
}

/** Our property for which a name stands on that kind of actor, however it is spelt. */
export function propertyMeantBy(name: string, type: ActorType): string | undefined {
  return propertyNamesOf(type).find((ours) => (ours === DATA_PROPERTY ? isSameName : isSpellingOf)(ours, name));
}

/** Undefined if it is damaged, or from a later version. */
function storedActor(text: string): ScenarioActor | undefined {
  const json = parseRecord(text);
  return json && !holdsNewer(json) ? actorSchema.safeParse(upgradedEntry(json)).data : undefined;
}

/** The kind of actor that one of our property types stands for. */
export function actorTypeNamed(propertyType: string): ActorType | undefined {
  return ACTOR_TYPES.find((type) => PROPERTY_TYPES[type].toLowerCase() === propertyType.toLowerCase());
}

const inertText = (text: string) => text.replace(/[[\]{}<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const plainText = (text: string) => text.replace(/&#(\d{2,3});/g, (_, code) => String.fromCharCode(Number(code)));

/** Each property as text, whether or not this actor has a use for it. */
export function textsOf({ actor, altitude, side }: TokenSheet): Record<string, string> {
  const fields = FIELDS[actor.type].map(({ name, path, print }) => [name, print(valueAt(actor.system, path))] as const);
  return {
    [SIDE_PROPERTY]: inertText(side),
    [ALTITUDE_PROPERTY]: String(altitude),
    ...Object.fromEntries(fields),
    [DATA_PROPERTY]: inertJson(actor),
  };
}

/** A stat sheet shows whatever is not blank, and a blank property keeps its stored value. */
function unusedBy(actor: ScenarioActor): string[] {
  if (actor.type !== "ship") return [];
  return actor.system.squadron ? ["Shield", "Armour", "Hull", "Energy", "Crew", "Recharge"] : ["Craft"];
}

export function propertiesOf(sheet: TokenSheet): Record<string, string> {
  return { ...textsOf(sheet), ...Object.fromEntries(unusedBy(sheet.actor).map((name) => [name, ""])) };
}

interface Identity {
  readonly id: string;
  readonly name: string;
  readonly propertyType: string;
  /** All that the token holds, among which other spellings of ours are looked for. */
  readonly propertyNames?: readonly string[];
  /** The last that was stored, if it is known. */
  readonly altitude?: number | undefined;
}

interface Reading {
  /** Undefined for a token of another game, and for one whose data is damaged or from a later version. */
  readonly sheet: TokenSheet | undefined;
  /** The properties that were passed over because their text means nothing. */
  readonly unreadable: string[];
  /** Those that were passed over because the token has the same one under a name that comes first. */
  readonly misspelt: { name: string; meant: string }[];
}

/**
 * Reads a token's properties as people type them. `get` should ignore letter case, as MapTool does. A token is known
 * by its data. One with no data yet is known by its property type, and starts from the usual values.
 */
export function readProperties(get: (name: string) => string | null | undefined, token: Identity): Reading {
  const notes: Omit<Reading, "sheet"> = { unreadable: [], misspelt: [] };
  function read<Value>(meant: string, parse: (text: string) => Value | undefined): Value | undefined {
    const names = meant === DATA_PROPERTY ? [] : (token.propertyNames ?? []);
    const spellings = [meant, ...names.filter((name) => isSpellingOf(meant, name) && !isSameName(meant, name))];
    const [first, ...others] = spellings
      .map((name) => ({ name, text: get(name)?.trim() ?? "" }))
      .filter(({ text }) => text !== "");
    if (!first) return undefined;
    for (const { name, text } of others) if (text !== first.text) notes.misspelt.push({ name, meant });
    const value = parse(first.text);
    if (value === undefined) notes.unreadable.push(first.name);
    return value;
  }

  const type = actorTypeNamed(token.propertyType);
  const stored = read(DATA_PROPERTY, storedActor);
  const isNew = !stored && type !== undefined && notes.unreadable.length === 0;
  const first = isNew ? actorSchema.parse({ type, id: token.id, name: token.name }) : stored;
  if (!first) return { sheet: undefined, ...notes };

  const actor = FIELDS[first.type].reduce((before: ScenarioActor, { name, path, print, parse }) => {
    const held = valueAt(before.system, path);
    const edited = read(name, (text) => {
      if (text === print(held)) return before;
      const value = parse(text, held, isNew);
      if (value === undefined) return undefined;
      return actorSchema.safeParse(withValue(before, ["system", ...path], value)).data;
    });
    return edited ?? before;
  }, first);
  const { shape } = tokenSchema;
  const altitude = read(ALTITUDE_PROPERTY, (text) => shape.altitude.safeParse(parseFigure(text) ?? NaN).data);
  const side = read(SIDE_PROPERTY, (text) => shape.side.safeParse(plainText(text)).data);
  return { sheet: { actor, altitude: altitude ?? token.altitude ?? 0, side: side ?? "" }, ...notes };
}
