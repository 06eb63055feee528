import type { ActorType } from "../../rules/campaign/scenario.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import { SPEEDS, STAGES } from "../../rules/ship/vocabulary.ts";
import { parseGauge, parseNumber } from "../format/properties.ts";

/** A property that people edit in MapTool, and the part of an actor's data that it stands for. */
export interface Field {
  readonly name: string;
  readonly path: readonly string[];
  readonly print: (value: unknown) => string;
  /** Undefined if the text means nothing. `before` is the value that it replaces. */
  readonly parse: (text: string, before: unknown) => unknown;
}

const member = (value: unknown, key: string): unknown => Reflect.get(Object(value), key);
export const valueAt = (data: unknown, path: readonly string[]): unknown => path.reduce(member, data);

const number = (name: string, ...path: string[]): Field => ({ name, path, print: String, parse: parseNumber });

const gauge = (name: string, key: string): Field => ({
  name,
  path: [key],
  print: (pool) => `${String(member(pool, "value"))} / ${String(member(pool, "max"))}`,
  parse(text, before) {
    const pool = parseGauge(text);
    // Someone who types 12 over 40 / 40 means the current value.
    if (pool && before && !text.includes("/")) pool.max = Math.max(pool.value, Number(member(before, "max")));
    return pool && pool.value <= pool.max ? pool : undefined;
  },
});

const stages = (name: string, key: string): Field => ({
  name,
  path: [key],
  print: (value) => STAGES.map((stage) => String(member(value, stage))).join(" / "),
  parse(text) {
    const parts = text.split("/").map(parseNumber);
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
    const word = text.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
    return SPEEDS.find((name, index) => name === word || FRENCH_SPEEDS[index]?.test(word));
  },
};

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const FIELDS: Readonly<Record<ActorType, readonly Field[]>> = {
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
